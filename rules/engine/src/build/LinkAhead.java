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

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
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
import org.objectweb.asm.tree.LdcInsnNode;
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
    private static final String NUMBER = "number";

    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Map<List<Object>, Group> groups = new LinkedHashMap<>();

    /** The lambdas of one nest and one interface. They share a class, since each class is costly to load. */
    private record Group(String name, ClassNode host, List<InvokeDynamicInsnNode> sites) {}

    public static void main(String[] arguments) throws IOException {
        Path jar = Path.of(arguments[0]);
        Map<String, byte[]> entries = read(jar);
        LinkAhead linker = new LinkAhead();
        entries.forEach((name, bytes) -> {
            if (isOwnClass(name)) {
                ClassNode type = new ClassNode();
                new ClassReader(bytes).accept(type, 0);
                // A lambda's class reaches private code as a nestmate, which came with Java 11.
                if (type.version >= V11) {
                    linker.classes.put(type.name, type);
                }
            }
        });
        linker.classes.values().forEach(linker::link);
        // Touching a jar that is linked already would have the modules that use it compiled again.
        if (linker.groups.isEmpty()) {
            return;
        }
        linker.groups.values().forEach(linker::addClass);
        for (ClassNode type : linker.classes.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            entries.put(type.name + ".class", writer.toByteArray());
        }
        Path linked = Path.of(jar + ".linked");
        write(linked, entries);
        Files.move(linked, jar, StandardCopyOption.REPLACE_EXISTING);
    }

    private static boolean isOwnClass(String entry) {
        return entry.startsWith("dev/cachelint/") && entry.endsWith(".class");
    }

    private static Map<String, byte[]> read(Path jar) throws IOException {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        }
        return entries;
    }

    /** Not through the zip file system, whose uncompressed entries {@code ZipInputStream} refuses. */
    private static void write(Path jar, Map<String, byte[]> entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            for (Map.Entry<String, byte[]> file : entries.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                // Inflating the classes shows in so short a run.
                if (isOwnClass(file.getKey())) {
                    CRC32 sum = new CRC32();
                    sum.update(file.getValue());
                    entry.setMethod(ZipEntry.STORED);
                    entry.setSize(file.getValue().length);
                    entry.setCrc(sum.getValue());
                }
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
    }

    private void link(ClassNode type) {
        for (MethodNode method : List.copyOf(type.methods)) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                if (site.bsm.getName().equals("metafactory")) {
                    Group group = groupOf(type, site);
                    method.instructions.insertBefore(site, new LdcInsnNode(group.sites.size()));
                    method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, group.name, FACTORY, factory(site)));
                    group.sites.add(site);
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

    private Group groupOf(ClassNode type, InvokeDynamicInsnNode site) {
        ClassNode host = classes.get(Objects.requireNonNullElse(type.nestHostClass, type.name));
        return groups.computeIfAbsent(
                List.of(host.name, Type.getReturnType(site.desc), site.name, site.bsmArgs[0]),
                absent -> new Group(host.name + "$$Linked" + groups.size(), host, new ArrayList<>()));
    }

    /** It takes what the lambda captures, and then the lambda's number in its group. */
    private static String factory(InvokeDynamicInsnNode site) {
        Stream<Type> captured = Stream.of(Type.getArgumentTypes(site.desc)).map(LinkAhead::erased);
        return Type.getMethodDescriptor(
                Type.getReturnType(site.desc),
                Stream.concat(captured, Stream.of(Type.INT_TYPE)).toArray(Type[]::new));
    }

    private static Type erased(Type type) {
        return isPrimitive(type) ? type : OBJECT;
    }

    private static String fieldName(int position, Type captured) {
        return "captured" + position + erased(captured).getDescriptor().charAt(0);
    }

    private void addClass(Group group) {
        InvokeDynamicInsnNode first = group.sites.get(0);
        ClassNode lambdas = new ClassNode();
        String[] interfaces = {Type.getReturnType(first.desc).getInternalName()};
        int access = ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC;
        lambdas.visit(group.host.version, access, group.name, null, OBJECT.getInternalName(), interfaces);
        lambdas.visitNestHost(group.host.name);
        group.host.visitNestMember(group.name);
        classes.put(group.name, lambdas);

        Map<String, Type> fields = new TreeMap<>(Map.of(NUMBER, Type.INT_TYPE));
        group.sites.stream()
                .map(LinkAhead::factory)
                .distinct()
                .forEach(factory -> addFactory(lambdas, factory, fields));
        fields.forEach(
                (name, type) -> lambdas.visitField(ACC_PRIVATE | ACC_FINAL, name, type.getDescriptor(), null, null));

        Type self = Type.getObjectType(group.name);
        GeneratorAdapter code = method(lambdas, ACC_PUBLIC, first.name, ((Type) first.bsmArgs[0]).getDescriptor());
        Label[] cases = group.sites.stream().map(site -> new Label()).toArray(Label[]::new);
        code.loadThis();
        code.getField(self, NUMBER, Type.INT_TYPE);
        code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
        for (int i = 0; i < cases.length; i++) {
            code.mark(cases[i]);
            code.getDelegate().visitFrame(F_SAME, 0, null, 0, null);
            writeCall(code, self, group.sites.get(i));
        }
    }

    /** With its constructor. It notes the fields that this fills. */
    private static void addFactory(ClassNode lambdas, String factory, Map<String, Type> fields) {
        Type self = Type.getObjectType(lambdas.name);
        Type[] arguments = Type.getArgumentTypes(factory);
        Method constructor = new Method("<init>", Type.VOID_TYPE, arguments);
        GeneratorAdapter code = method(lambdas, ACC_PRIVATE, "<init>", constructor.getDescriptor());
        code.loadThis();
        code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
        for (int i = 0; i < arguments.length; i++) {
            String field = i == arguments.length - 1 ? NUMBER : fieldName(i, arguments[i]);
            fields.put(field, arguments[i]);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, field, arguments[i]);
        }
        code.returnValue();

        code = method(lambdas, ACC_STATIC, FACTORY, factory);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        code.returnValue();
    }

    /** One lambda's part of the interface's method, which passes what was captured and its own arguments on. */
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
            code.getField(self, fieldName(i, captured[i]), erased(captured[i]));
            convert(code, erased(captured[i]), captured[i]);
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
