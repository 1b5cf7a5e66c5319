import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V11;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites the project's classes in a jar so that lambdas, and records' {@code equals} and {@code hashCode}, are plain
 * code. Otherwise the JVM links each of them at its first use, which a run of half a second cannot earn back.
 */
public final class LinkAhead {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final String FACTORY = "create";

    private final Map<String, ClassNode> classes = new TreeMap<>();

    public static void main(String[] arguments) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
                Stream<Path> entries = Files.walk(jar.getPath("dev/cachelint"))) {
            LinkAhead linker = new LinkAhead();
            for (Path entry :
                    entries.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(entry)).accept(type, 0);
                // A lambda's class reaches private code as a nestmate, which came with Java 11.
                if (type.version >= V11) {
                    linker.classes.put(type.name, type);
                }
            }
            List.copyOf(linker.classes.values()).forEach(linker::link);
            for (ClassNode type : linker.classes.values()) {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                type.accept(writer);
                Files.write(jar.getPath(type.name + ".class"), writer.toByteArray());
            }
        }
    }

    private void link(ClassNode type) {
        int lambdas = 0;
        for (MethodNode method : List.copyOf(type.methods)) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                if (site.bsm.getName().equals("metafactory")) {
                    String name = type.name + "$$Linked" + ++lambdas;
                    addLambda(name, type, site);
                    method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, name, FACTORY, site.desc));
                } else if (site.bsm.getOwner().endsWith("/ObjectMethods") && !site.name.equals("toString")) {
                    type.methods.remove(method);
                    GeneratorAdapter code = method(type, method.access, method.name, method.desc);
                    List<Handle> fields = Arrays.stream(site.bsmArgs)
                            .skip(2)
                            .map(Handle.class::cast)
                            .toList();
                    if (site.name.equals("equals")) {
                        writeEquals(code, Type.getObjectType(type.name), fields);
                    } else {
                        writeHashCode(code, Type.getObjectType(type.name), fields);
                    }
                }
            }
        }
    }

    private void addLambda(String name, ClassNode outer, InvokeDynamicInsnNode site) {
        ClassNode lambda = new ClassNode();
        String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
        lambda.visit(
                outer.version, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);
        lambda.visitNestHost(Objects.requireNonNullElse(outer.nestHostClass, outer.name));
        classes.get(lambda.nestHostClass).visitNestMember(name);
        classes.put(name, lambda);

        Type self = Type.getObjectType(name);
        Type[] captured = Type.getArgumentTypes(site.desc);
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = method(lambda, ACC_PRIVATE, "<init>", constructor.getDescriptor());
        code.loadThis();
        code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
        for (int i = 0; i < captured.length; i++) {
            lambda.visitField(ACC_PRIVATE | ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "captured" + i, captured[i]);
        }
        code.returnValue();

        code = method(lambda, ACC_STATIC, FACTORY, site.desc);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        code.returnValue();

        writeCall(method(lambda, ACC_PUBLIC, site.name, ((Type) site.bsmArgs[0]).getDescriptor()), self, site);
    }

    /** The interface's one method, which passes what was captured and its own arguments on. */
    private static void writeCall(GeneratorAdapter code, Type self, InvokeDynamicInsnNode site) {
        Handle target = (Handle) site.bsmArgs[1];
        Type instantiated = (Type) site.bsmArgs[2];
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        Type result = Type.getReturnType(target.getDesc());
        int opcode = target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        if (target.getTag() == H_NEWINVOKESPECIAL) {
            opcode = INVOKESPECIAL;
            result = owner;
            code.newInstance(owner);
            code.dup();
        } else if (target.getTag() == H_INVOKESTATIC) {
            opcode = INVOKESTATIC;
        } else {
            wanted.add(0, owner);
        }
        Type[] captured = Type.getArgumentTypes(site.desc);
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, "captured" + i, captured[i]);
        }
        for (int i = 0; i < code.getArgumentTypes().length; i++) {
            code.loadArg(i);
            convert(code, code.getArgumentTypes()[i], instantiated.getArgumentTypes()[i]);
            convert(code, instantiated.getArgumentTypes()[i], wanted.get(captured.length + i));
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        // A result that is not wanted may stay on the stack.
        if (!code.getReturnType().equals(Type.VOID_TYPE)) {
            convert(code, result, code.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isPrimitive(to)) {
            code.unbox(to);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    private static void writeEquals(GeneratorAdapter code, Type record, List<Handle> fields) {
        Label differs = new Label();
        code.loadArg(0);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.loadThis();
            code.getField(record, field.getName(), type);
            code.loadArg(0);
            code.checkCast(record);
            code.getField(record, field.getName(), type);
            if (isPrimitive(type)) {
                code.invokeStatic(wrapper(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
            }
            code.ifZCmp(isPrimitive(type) ? GeneratorAdapter.NE : GeneratorAdapter.EQ, differs);
        }
        code.push(true);
        code.returnValue();
        code.mark(differs);
        code.getDelegate().visitFrame(F_SAME, 0, null, 0, null);
        code.push(false);
        code.returnValue();
    }

    /** The JDK's formula, so that hash tables keep their order. */
    private static void writeHashCode(GeneratorAdapter code, Type record, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            code.getField(record, field.getName(), type);
            code.invokeStatic(
                    isPrimitive(type) ? wrapper(type) : OBJECTS,
                    new Method("hashCode", Type.INT_TYPE, new Type[] {isPrimitive(type) ? type : OBJECT}));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    private static GeneratorAdapter method(ClassNode owner, int access, String name, String descriptor) {
        return new GeneratorAdapter(owner.visitMethod(access, name, descriptor, null, null), access, name, descriptor);
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    private static Type wrapper(Type primitive) {
        MethodType returning = MethodType.fromMethodDescriptorString("()" + primitive.getDescriptor(), null);
        return Type.getType(returning.wrap().returnType());
    }
}
