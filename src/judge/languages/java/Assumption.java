package solverlab;

/** Ends a call whose arguments are not valid. */
public final class Assumption extends Error {
    private Assumption() {
        super(null, null, false, false);
    }

    public static void assume(boolean condition) {
        if (!condition) throw new Assumption();
    }
}
