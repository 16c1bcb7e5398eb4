package java.lang;

import java.io.FileWriter;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * Counts the work at each line of a solution. `Rewriter` adds calls of these hooks to it and to the standard library.
 *
 * <p>The library calls them while Java itself starts, so this class is a part of it. Its hooks use no other class.
 */
public final class SolverlabCounter {
    /** Work is kept in bytes, of which so many make one step. An item of an array is taken to have 4. */
    private static final int STEP = 32, ITEM = 4, FRAME_BYTES = 128, MOST_DEPTH = 1 << 20;

    /** Line 0 gets all that is done outside the solution. */
    private static long[] work;
    private static long sinceLastLine;
    private static char[] callers;
    private static int line, depth, deepest;

    /** A driver sets this. It gives all bytes that its thread has allocated, which only another module can tell. */
    public static LongSupplier allocated;
    private static long allocatedBefore;

    public static void step() {
        sinceLastLine += STEP;
    }

    public static void moved(int items) {
        if (items > 0) sinceLastLine += (long) ITEM * items;
    }

    public static void made(Object array) {
        moved(Array.getLength(array));
        if (array instanceof Object[]) for (Object row : (Object[]) array) if (row != null) made(row);
    }

    public static void reach(int next) {
        goTo(next & 0xffff);
        step();
        if (depth > deepest) deepest = depth;
    }

    public static void enter() {
        if (work == null) return;
        callers[depth++ & (MOST_DEPTH - 1)] = (char) line;
        goTo(0);
    }

    public static void leave() {
        if (depth > 0) goTo(callers[--depth & (MOST_DEPTH - 1)]);
    }

    private static void goTo(int next) {
        work[line] += sinceLastLine;
        sinceLastLine = 0;
        line = next;
    }

    /** The counts since the last time, as JSON. */
    public static String takeCounts() {
        long made = allocated == null ? 0 : allocated.getAsLong() - allocatedBefore;
        goTo(0);
        StringBuilder json = new StringBuilder("{\"lines\":[");
        long total = 0;
        for (int own = 1; own < work.length; own++) {
            if (work[own] == 0) continue;
            json.append(total > 0 ? "," : "").append("{\"line\":").append(own);
            json.append(",\"work\":").append((double) work[own] / STEP).append('}');
            total += work[own];
            work[own] = 0;
        }
        json.append("],\"steps\":").append(total / STEP).append(",\"stack\":").append((long) deepest * FRAME_BYTES);
        depth = deepest = 0;
        if (allocated != null) json.append(",\"allocated\":").append(made);
        String counts = json.append('}').toString();
        if (allocated != null) allocatedBefore = allocated.getAsLong();
        return counts;
    }

    /** Runs the class that the first argument names. A whole program leaves its counts in a file. */
    public static void main(String[] args) throws Throwable {
        callers = new char[MOST_DEPTH];
        work = new long[1 << 16];
        String file = System.getenv("SOLVERLAB_STEPS");
        if (file != null) Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                try (FileWriter out = new FileWriter(file)) {
                    out.write(takeCounts());
                } catch (IOException error) {
                    error.printStackTrace();
                }
            }
        });
        System.setProperty("solverlab.counter", SolverlabCounter.class.getName());
        Method main = Class.forName(args[0], true, ClassLoader.getSystemClassLoader()).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
