import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Serves a solution as a solverlab worker. Arguments: its class, its method, then each parameter's key. */
public final class SolverlabDriver {
    /** Long enough for the optimizing compiler to have done its work. */
    private static final long WARM_UP_NS = 500_000_000L;

    private final String[] keys;
    private final Method method;
    private final Constructor<?> constructor;
    private List<?> cases = List.of();
    private boolean isWarm;

    private SolverlabDriver(String[] args) throws ReflectiveOperationException {
        keys = Arrays.copyOfRange(args, 2, args.length);
        Class<?> owner = Class.forName(args[0]);
        method = Arrays.stream(owner.getDeclaredMethods())
                .filter(each -> each.getName().equals(args[1]) && each.getParameterCount() == keys.length)
                .findFirst().orElseThrow();
        method.setAccessible(true);
        constructor = Modifier.isStatic(method.getModifiers()) ? null : owner.getDeclaredConstructor();
        if (constructor != null) constructor.setAccessible(true);
    }

    public static void main(String[] args) {
        // The solution gets streams of its own, so it can neither read requests nor garble replies.
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream replies = System.out;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        Runnable serve = () -> {
            try {
                SolverlabDriver driver = new SolverlabDriver(args);
                replies.println("@solverlab {\"protocol\":1,\"problems\":[]}");
                for (String line; (line = requests.readLine()) != null; ) {
                    replies.println("@solverlab " + driver.answer((Map<?, ?>) new Json(line).value()));
                }
                System.exit(0);
            } catch (Throwable error) {
                System.err.println(error.getCause() == null ? error : error.getCause());
                System.exit(1);
            }
        };
        new Thread(null, serve, "solution", 64L << 20).start();
    }

    private String answer(Map<?, ?> request) throws ReflectiveOperationException {
        if (request.get("op").equals("load")) {
            cases = (List<?>) request.get("cases");
            return "{}";
        }
        Long take = (Long) request.get("take"), passes = (Long) request.get("passes");
        Object[] answers = new Object[take == null ? cases.size() : (int) Math.min(take, cases.size())];
        try {
            if (passes != null && !isWarm) {
                for (long end = System.nanoTime() + WARM_UP_NS; System.nanoTime() < end; ) solve(answers);
                isWarm = true;
            }
            long ns = 0;
            for (long pass = 0; pass < (passes == null ? 1 : passes); pass++) ns += solve(answers);
            return "{\"answers\":" + Arrays.toString(answers) + ",\"ns\":" + ns + "}";
        } catch (InvocationTargetException thrown) {
            String place = Arrays.stream(thrown.getCause().getStackTrace())
                    .filter(frame -> frame.getModuleName() == null)
                    .findFirst().map(frame -> " at line " + frame.getLineNumber()).orElse("");
            return "{\"crash\":\"" + (thrown.getCause() + place).replaceAll("[^ -~]|[\"\\\\]", "'") + "\"}";
        }
    }

    /** Solves the first cases, one for each slot, and returns the time that took. */
    private long solve(Object[] answers) throws ReflectiveOperationException {
        long ns = 0;
        Class<?>[] types = method.getParameterTypes();
        for (int index = 0; index < answers.length; index++) {
            Object[] inputs = new Object[keys.length];
            for (int at = 0; at < keys.length; at++) {
                inputs[at] = copy(((Map<?, ?>) cases.get(index)).get(keys[at]), types[at]);
            }
            long start = System.nanoTime();
            answers[index] = method.invoke(constructor == null ? null : constructor.newInstance(), inputs);
            ns += System.nanoTime() - start;
        }
        return ns;
    }

    /** A string is made anew too, as a used one remembers its hash. */
    private static Object copy(Object value, Class<?> type) {
        if (value instanceof String) return new String(((String) value).toCharArray());
        if (value instanceof Long) return type == long.class || type == Long.class ? value : (Object) ((Long) value).intValue();
        List<Object> items = new ArrayList<>();
        for (Object item : (List<?>) value) items.add(copy(item, int.class));
        if (type == int[].class) return items.stream().mapToInt(item -> (Integer) item).toArray();
        return type == String[].class ? items.toArray(new String[0]) : items;
    }

    /** Reads what solverlab writes: JSON with whole numbers, and with no spaces or escapes. */
    private static final class Json {
        private final String text;
        private int at;

        Json(String text) {
            this.text = text;
        }

        Object value() {
            int start = at;
            char first = text.charAt(at++);
            if (first == '"') {
                at = text.indexOf('"', at) + 1;
                return text.substring(start + 1, at - 1);
            }
            if (first != '[' && first != '{') {
                while (Character.isDigit(text.charAt(at))) at++;
                return Long.parseLong(text.substring(start, at));
            }
            List<Object> items = new ArrayList<>();
            while ("]}".indexOf(text.charAt(at)) < 0) {
                items.add(value());
                if (",:".indexOf(text.charAt(at)) >= 0) at++;
            }
            at++;
            if (first == '[') return items;
            Map<Object, Object> members = new HashMap<>();
            for (int key = 0; key < items.size(); key += 2) members.put(items.get(key), items.get(key + 1));
            return members;
        }
    }
}
