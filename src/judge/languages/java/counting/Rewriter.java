import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says where class files get calls of `SolverlabCounter`. A subclass reads and writes them, with what its JDK offers.
 *
 * <p>With one argument it writes the standard library's classes to that folder. With a second and a third it writes
 * those of another folder, of which the ones from the named source file are the solution.
 */
abstract class Rewriter {
    static final String COUNTER = "java/lang/SolverlabCounter";
    static final int DUP = 89, ARRAYLENGTH = 190;
    private static final int FIRST_JUMP = 153, GOTO = 167, IFNULL = 198, IFNONNULL = 199;
    private static final int FIRST_RETURN = 172, RETURN = 177, ATHROW = 191;
    private static final int NEW = 187, NEWARRAY = 188, ANEWARRAY = 189, MULTIANEWARRAY = 197;

    /** The parts of the library in which loops hide, and the two that load and link code. */
    private static final Pattern LIBRARY = Pattern.compile(
            "(java/(util|util/stream|util/regex|math)/[^/]+|java/lang/(Abstract)?String[^/]*|jdk/internal/util/ArraysSupport"
                    + "|java/lang/ClassLoader|java/lang/invoke/MethodHandleNatives)\\.class");
    /** What Java does only once in a process is no work of the line that happens to come first. */
    private static final Pattern ONCE = Pattern.compile(
            ".*\\.<clinit>.*|.*/ClassLoader\\.loadClass\\(Ljava/lang/String;\\).*|.*/MethodHandleNatives\\.(link|find).*");

    private String solution;

    /** Adds instructions at one place. */
    interface Code {
        void add(int opcode);

        void push(int number);

        void call(String hook, String descriptor);
    }

    /** Hears of the instructions of one method in their order. */
    final class Method {
        private final boolean isOwn, hasFrame;
        private int line;

        Method(String source, String owner, String name, String descriptor) {
            isOwn = source.equals(solution);
            hasFrame = isOwn || ONCE.matcher(owner + "." + name + descriptor).matches();
        }

        void begin(Code code) {
            if (hasFrame) code.call("enter", "()V");
        }

        void reach(int next) {
            line = isOwn ? next : 0;
        }

        /** `callee` is such as `java/lang/System.arraycopy`, or empty. */
        void before(int opcode, String callee, Code code) {
            // The verifier knows a new object by the place of its instruction, so nothing may come in front of that.
            if (line > 0 && opcode != NEW) {
                code.push(line);
                code.call("reach", "(I)V");
                line = 0;
            }
            if (opcode >= FIRST_JUMP && opcode <= GOTO || opcode == IFNULL || opcode == IFNONNULL) code.call("step", "()V");
            if (hasFrame && (opcode >= FIRST_RETURN && opcode <= RETURN || opcode == ATHROW)) code.call("leave", "()V");
            boolean isClone = callee.startsWith("[") && callee.endsWith(".clone");
            if (isClone || opcode == NEWARRAY || opcode == ANEWARRAY || callee.equals("java/lang/System.arraycopy")) {
                code.add(DUP);
                if (isClone) code.add(ARRAYLENGTH);
                code.call("moved", "(I)V");
            }
        }

        void after(int opcode, Code code) {
            if (opcode != MULTIANEWARRAY) return;
            code.add(DUP);
            code.call("made", "(Ljava/lang/Object;)V");
        }
    }

    abstract byte[] rewrite(byte[] original);

    void run(String[] args) throws IOException {
        boolean isLibrary = args.length == 1;
        Path from = isLibrary ? FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base") : Paths.get(args[1]);
        solution = isLibrary ? null : args[2];
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : (Iterable<Path>) all::iterator) {
                String name = from.relativize(file).toString();
                if (isLibrary ? !LIBRARY.matcher(name).matches() : !name.endsWith(".class")) continue;
                Path to = Paths.get(args[0], name);
                Files.createDirectories(to.getParent());
                Files.write(to, rewrite(Files.readAllBytes(file)));
            }
        }
    }
}
