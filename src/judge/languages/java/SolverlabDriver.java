import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import solverlab.Assumption;

/**
 * Serves a method or a class of a solution. Its arguments are the class, the method or the constructor,
 * and for a class its methods. `Call` says how each is written.
 *
 * <p>With `describe` and some classes, it prints their methods instead.
 */
public final class SolverlabDriver {
    private static final int MOST_NODES = 2_000_000;

    /** The function or the constructor, and the methods of a class by the names that inputs give them. */
    private static Call first;
    private static final Map<String, Call> methods = new HashMap<>();
    private static long ns;
    /** In a build that counts, it gives the counts since the last time. */
    private static Method takeCounts;
    /** The case being read, and the place in it. */
    private static String text;
    private static int at;

    public static void main(String[] args) throws Exception {
        if (args[0].equals("describe")) {
            for (String each : Arrays.copyOfRange(args, 1, args.length)) describe(each);
            return;
        }
        String counter = System.getProperty("solverlab.counter");
        if (counter != null) countWith(Class.forName(counter));
        Class<?> owner = Class.forName(args[0], false, SolverlabDriver.class.getClassLoader());
        first = new Call(owner, args[1]);
        for (String each : Arrays.copyOfRange(args, 2, args.length)) methods.put(each.split(" ")[0], new Call(owner, each));
        Runnable serve = () -> {
            try {
                Class.forName(args[0]);
                serve();
            } catch (ExceptionInInitializerError error) {
                System.err.print("Exception in thread \"main\" ");
                error.getCause().printStackTrace();
            } catch (Throwable error) {
                System.err.println(error);
            }
            Runtime.getRuntime().halt(1);
        };
        new Thread(null, serve, "solution", 64L << 20).start();
    }

    private static void countWith(Class<?> counter) throws ReflectiveOperationException {
        takeCounts = counter.getMethod("takeCounts");
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        java.util.function.LongSupplier allocated = () -> threads.getThreadAllocatedBytes(Thread.currentThread().getId());
        counter.getField("allocated").set(null, allocated);
    }

    private static final class Call {
        final Executable member;
        final Type[] types;
        final int changed;
        final String result;

        /** The words are its name in an input, its own, its number of parameters, the place of the one that holds the answer or -1, and the problem's type of the answer. */
        Call(Class<?> owner, String line) {
            String[] words = line.split(" ");
            member = open(members(owner).stream()
                    .filter(each -> nameOf(each).equals(words[1]) && each.getParameterCount() == Integer.parseInt(words[2]))
                    .min((a, b) -> Boolean.compare(Modifier.isPublic(b.getModifiers()), Modifier.isPublic(a.getModifiers())))
                    .orElseThrow());
            types = member.getGenericParameterTypes();
            changed = Integer.parseInt(words[3]);
            result = words[4];
        }

        /** Reads the arguments, calls it, and writes the answer unless `out` is null. Gives what it returns. */
        Object run(Object object, StringBuilder out) throws ReflectiveOperationException {
            Object[] inputs = new Object[types.length];
            for (int place = 0; more(); place++) {
                if (place < types.length) inputs[place] = read(types[place]);
                else closeCycle((Integer) read(int.class));
            }
            making = 0;
            // Loading the classes and making the input are no part of a solve.
            if (takeCounts != null && this == first) takeCounts.invoke(null);
            boolean needsObject = object == null && member instanceof Method && !Modifier.isStatic(member.getModifiers());
            Object owner = needsObject ? make(member.getDeclaringClass()) : object;
            try {
                long start = System.nanoTime();
                Object answer = member instanceof Method ? ((Method) member).invoke(owner, inputs) : ((Constructor<?>) member).newInstance(inputs);
                // A list of the solution's own making may put off its work until it is read.
                if (member instanceof Method && answer instanceof List && !answer.getClass().getModule().isNamed()) answer = new ArrayList<>((List<?>) answer);
                ns += System.nanoTime() - start + making;
                if (out != null) write(result.equals("void") ? null : changed < 0 ? answer : inputs[changed], result, out);
                return answer;
            } catch (InvocationTargetException thrown) {
                if (!(thrown.getCause() instanceof Assumption)) throw thrown;
                if (out != null) out.append("{\"assume\":false}");
                return null;
            }
        }
    }

    private static List<Executable> members(Class<?> owner) {
        List<Executable> all = new ArrayList<>(Arrays.asList(owner.getDeclaredMethods()));
        all.addAll(Arrays.asList(owner.getDeclaredConstructors()));
        all.removeIf(each -> each.isSynthetic() || Modifier.isAbstract(each.getModifiers()));
        // Reflection gives them in no fixed order.
        all.sort((a, b) -> a.toString().compareTo(b.toString()));
        return all;
    }

    private static String nameOf(Executable member) {
        return member instanceof Method ? member.getName() : "<init>";
    }

    /** A line for each method, with tabs between its class, its name, its result, and the type and name of each parameter. */
    private static void describe(String owner) throws ClassNotFoundException {
        for (Executable each : members(Class.forName(owner, false, SolverlabDriver.class.getClassLoader()))) {
            String result = each instanceof Method ? ((Method) each).getGenericReturnType().getTypeName() : "void";
            StringJoiner line = new StringJoiner("\t").add(owner).add(nameOf(each));
            line.add(Modifier.isStatic(each.getModifiers()) ? "static ".concat(result) : result);
            for (Parameter parameter : each.getParameters()) line.add(parameter.getParameterizedType().getTypeName()).add(parameter.getName());
            System.out.println(line);
        }
    }

    private static void serve() throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), "UTF-8"));
        PrintStream replies = new PrintStream(new FileOutputStream("/dev/fd/4"), true, "UTF-8");
        replies.println("@solverlab {\"protocol\":1,\"problems\":[]}");
        List<String> cases = new ArrayList<>();
        for (String line; (line = requests.readLine()) != null; ) {
            String[] words = line.split(" ");
            int take = Integer.parseInt(words[1]);
            String reply = "{}";
            if (words[0].equals("load")) {
                for (cases.clear(); cases.size() < take; ) cases.add(requests.readLine());
            } else {
                reply = solve(cases.subList(0, take), Long.parseLong(words[2]));
            }
            replies.println("@solverlab ".concat(reply));
        }
    }

    private static String solve(List<String> cases, long passes) throws ReflectiveOperationException {
        StringBuilder reply = new StringBuilder("{\"answers\":[");
        StringJoiner counts = new StringJoiner(",");
        ns = 0;
        try {
            for (long pass = 1; pass <= passes; pass++) {
                for (int index = 0; index < cases.size(); index++) {
                    text = cases.get(index);
                    at = 0;
                    StringBuilder out = pass == passes ? reply.append(index > 0 ? "," : "") : null;
                    if (methods.isEmpty()) first.run(null, out);
                    else useClass(out);
                    if (takeCounts != null && out != null) counts.add((String) takeCounts.invoke(null));
                }
            }
        } catch (InvocationTargetException thrown) {
            String place = Arrays.stream(thrown.getCause().getStackTrace())
                    .filter(frame -> frame.getModuleName() == null)
                    .findFirst().map(frame -> " at line " + frame.getLineNumber()).orElse("");
            write(thrown.getCause() + place, "", reply = new StringBuilder("{\"crash\":"));
            return reply.append('}').toString();
        }
        return reply.append("],\"counts\":[").append(counts).append("],\"ns\":").append(ns).append('}').toString();
    }

    private static void useClass(StringBuilder out) throws ReflectiveOperationException {
        more();
        String[] names = (String[]) read(String[].class);
        more();
        more();
        Object object = first.run(null, out == null ? null : out.append('['));
        for (int index = 1; object != null && more(); index++) methods.get(names[index]).run(object, out == null ? null : out.append(','));
        if (out != null) out.append(']');
    }

    /** How long the last constructor took. It is part of a solve, and finding it is not. */
    private static long making;

    /** A new object. That of an inner class needs one of the class around it. */
    private static Object make(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Object[] outer = isInner ? new Object[] {make(type.getEnclosingClass())} : new Object[0];
        Constructor<?> constructor = open(isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor());
        long start = System.nanoTime();
        Object made = constructor.newInstance(outer);
        making = System.nanoTime() - start;
        return made;
    }

    private static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    private static List<Field> links(Class<?> node) throws NoSuchFieldException {
        if (node.getSimpleName().equals("ListNode")) return List.of(open(node.getDeclaredField("next")));
        return List.of(open(node.getDeclaredField("left")), open(node.getDeclaredField("right")));
    }

    /** Passes the bracket or comma before an item of an array. False at its end. */
    private static boolean more() {
        char mark = text.charAt(at++);
        if (mark == '[' && text.charAt(at) == ']') mark = text.charAt(at++);
        return mark != ']';
    }

    private static Object read(Type type) throws ReflectiveOperationException {
        if (text.charAt(at) == '"') {
            StringBuilder string = new StringBuilder();
            for (char next; (next = text.charAt(++at)) != '"'; string.append(next)) {
                if (next != '\\') continue;
                int escape = "bfnrt\"\\/".indexOf(text.charAt(++at));
                next = escape >= 0 ? "\b\f\n\r\t\"\\/".charAt(escape) : (char) Integer.parseInt(text, at + 1, (at += 4) + 1, 16);
            }
            at++;
            return type == char.class || type == Character.class ? (Object) string.charAt(0) : string.toString();
        }
        if (text.charAt(at) != '[') {
            int start = at;
            while (",]".indexOf(text.charAt(at)) < 0) at++;
            String word = text.substring(start, at);
            if (word.equals("null") || word.endsWith("e")) return word.equals("null") ? null : Boolean.valueOf(word);
            if (type.getTypeName().endsWith("TreeNode")) return nodeOf(Integer.valueOf(word));
            if (type == double.class || type == Double.class) return Double.valueOf(word);
            return type == long.class || type == Long.class ? (Object) Long.valueOf(word) : (Object) Integer.valueOf(word);
        }
        Type item = int.class;
        if (type instanceof ParameterizedType) item = ((ParameterizedType) type).getActualTypeArguments()[0];
        if (type instanceof GenericArrayType) item = ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof Class && ((Class<?>) type).isArray()) item = ((Class<?>) type).getComponentType();
        List<Object> items = new ArrayList<>();
        while (more()) items.add(read(item));
        if (type instanceof ParameterizedType) return items;
        if (type instanceof Class && !((Class<?>) type).isArray()) return nodes((Class<?>) type, items);
        Class<?> raw = (Class<?>) (item instanceof Class ? item : ((ParameterizedType) item).getRawType());
        Object array = Array.newInstance(raw, items.size());
        for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
        return array;
    }

    private static Object nodes(Class<?> type, List<Object> items) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Object outer = isInner ? make(type.getEnclosingClass()) : null;
        Constructor<?> constructor = open(isInner ? type.getDeclaredConstructor(outer.getClass(), int.class) : type.getDeclaredConstructor(int.class));
        for (int index = 0; index < items.size(); index++) {
            Object val = items.get(index);
            if (val != null) items.set(index, isInner ? constructor.newInstance(outer, val) : constructor.newInstance(val));
        }
        List<Field> links = links(type);
        int child = 1;
        for (Object node : items) {
            for (Field link : links) if (node != null && child < items.size()) link.set(node, items.get(child++));
        }
        latest = items;
        return items.isEmpty() ? null : items.get(0);
    }

    /** The nodes of the last list or tree. */
    private static List<Object> latest;

    private static Object nodeOf(Integer value) throws ReflectiveOperationException {
        for (Object node : latest) if (node != null && value.equals(open(node.getClass().getDeclaredField("val")).get(node))) return node;
        return null;
    }

    private static void closeCycle(int index) throws ReflectiveOperationException {
        if (index >= 0) links(latest.get(0).getClass()).get(0).set(latest.get(latest.size() - 1), latest.get(index));
    }

    /** It goes by the type that the method returns, so that nothing is rounded. */
    private static void write(Object value, String type, StringBuilder out) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        String own = value == null ? type : value.getClass().getSimpleName();
        if ((own.endsWith("Node") || type.endsWith("Node")) && !own.equals(type) || value instanceof Iterable && !(value instanceof List)) {
            out.append("{\"error\":\"the answer is a " + own + ", and no " + type + "\"}");
            return;
        } else if (value == null || value instanceof Boolean || value instanceof Number && Double.isFinite(((Number) value).doubleValue())) {
            out.append(value);
            return;
        } else if (value instanceof Iterable) {
            ((Iterable<?>) value).forEach(items::add);
        } else if (value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) items.add(Array.get(value, index));
        } else if (value.getClass().getSimpleName().matches("ListNode|TreeNode")) {
            List<Field> links = links(value.getClass());
            Field val = open(value.getClass().getDeclaredField("val"));
            items.add(value);
            for (int index = 0; index < items.size(); index++) {
                Object node = items.get(index);
                if (items.size() > MOST_NODES) throw new IllegalStateException("the nodes of the answer form a cycle");
                if (node == null) continue;
                for (Field link : links) items.add(link.get(node));
                items.set(index, val.get(node));
            }
            while (items.get(items.size() - 1) == null) items.remove(items.size() - 1);
        } else {
            out.append('"');
            for (char each : value.toString().toCharArray()) {
                if (each < ' ' || each == '"' || each == '\\') out.append(String.format("\\u%04x", (int) each));
                else out.append(each);
            }
            out.append('"');
            return;
        }
        out.append('[');
        for (int index = 0; index < items.size(); index++) write(items.get(index), type.endsWith("[]") ? type.substring(0, type.length() - 2) : "", out.append(index > 0 ? "," : ""));
        out.append(']');
    }
}
