import java.lang.classfile.*;
import java.lang.classfile.instruction.*;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** Rewrites class files with the interface that a JDK has from 24 on. The classes must be on the class path. */
final class WithClassFile extends Rewriter {
    private final ClassFile files = ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofResourceParsing(ClassLoader.getSystemClassLoader()).cached()));

    public static void main(String[] args) throws Exception {
        new WithClassFile().run(args);
    }

    private record Added(CodeBuilder code) implements Code {
        public void add(int opcode) {
            if (opcode == DUP) code.dup();
            else code.arraylength();
        }

        public void push(int number) {
            code.loadConstant(number);
        }

        public void call(String hook, String descriptor) {
            code.invokestatic(ClassDesc.ofInternalName(COUNTER), hook, MethodTypeDesc.ofDescriptor(descriptor));
        }
    }

    private static CodeTransform following(Method rules) {
        return new CodeTransform() {
            @Override
            public void atStart(CodeBuilder code) {
                rules.begin(new Added(code));
            }

            @Override
            public void accept(CodeBuilder code, CodeElement each) {
                if (each instanceof LineNumber number) rules.reach(number.line());
                int opcode = each instanceof Instruction instruction ? instruction.opcode().bytecode() : -1;
                String callee = each instanceof InvokeInstruction call ? call.owner().asInternalName() + "." + call.name() : "";
                if (opcode >= 0) rules.before(opcode, callee, new Added(code));
                code.with(each);
                rules.after(opcode, new Added(code));
            }
        };
    }

    @Override
    byte[] rewrite(byte[] original) {
        ClassModel type = files.parse(original);
        String source = type.findAttribute(Attributes.sourceFile()).map(own -> own.sourceFile().stringValue()).orElse("");
        return files.transformClass(type, (builder, part) -> {
            if (part instanceof MethodModel method) {
                Method rules = new Method(source, type.thisClass().asInternalName(), method.methodName().stringValue(), method.methodType().stringValue());
                builder.transformMethod(method, MethodTransform.transformingCode(following(rules)));
            } else {
                builder.with(part);
            }
        });
    }
}
