import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.*;

/** Rewrites class files with the copy of ASM that is inside a JDK up to 23. */
final class WithAsm extends Rewriter {
    public static void main(String[] args) throws Exception {
        new WithAsm().run(args);
    }

    private static final class Added implements Code {
        final InsnList list = new InsnList();

        public void add(int opcode) {
            list.add(new InsnNode(opcode));
        }

        public void push(int number) {
            list.add(new IntInsnNode(Opcodes.SIPUSH, number));
        }

        public void call(String hook, String descriptor) {
            list.add(new MethodInsnNode(Opcodes.INVOKESTATIC, COUNTER, hook, descriptor, false));
        }
    }

    @Override
    byte[] rewrite(byte[] original) {
        ClassNode type = new ClassNode();
        new ClassReader(original).accept(type, 0);
        for (MethodNode method : type.methods) {
            InsnList code = method.instructions;
            if (code.size() == 0) continue;
            Method rules = new Method(String.valueOf(type.sourceFile), type.name, method.name, method.desc);
            // Inserting a list empties it.
            Added added = new Added();
            for (AbstractInsnNode each : code.toArray()) {
                if (each instanceof LineNumberNode) rules.reach(((LineNumberNode) each).line);
                if (each.getOpcode() < 0) continue;
                MethodInsnNode call = each instanceof MethodInsnNode ? (MethodInsnNode) each : null;
                rules.before(each.getOpcode(), call == null ? "" : call.owner + "." + call.name, added);
                code.insertBefore(each, added.list);
                rules.after(each.getOpcode(), added);
                code.insert(each, added.list);
            }
            rules.begin(added);
            code.insert(added.list);
            method.maxStack++;
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
