package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A class of the project. Its name is known without parsing its file. Compared by identity. */
public final class SourceType implements Type {
    private final Program program;
    private final SourceFile file;
    private final @Nullable SourceType outer;
    private final String simpleName;
    private final String name;

    private @Nullable TypeDecl declaration;
    private @Nullable Members members;
    private @Nullable Unit unit;

    private record Members(
            Map<String, Field> fields,
            Map<String, List<Method>> methods,
            Map<String, SourceType> types,
            Map<String, Method> constants,
            List<Method> code) {}

    SourceType(Program program, SourceFile file, @Nullable SourceType outer, String simpleName) {
        this.program = program;
        this.file = file;
        this.outer = outer;
        this.simpleName = simpleName;
        String qualifier = outer == null ? file.vocabulary().packageName() : outer.name;
        this.name = qualifier.isEmpty() ? simpleName : qualifier + "." + simpleName;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String simpleName() {
        return simpleName;
    }

    public SourceFile file() {
        return file;
    }

    public @Nullable SourceType outer() {
        return outer;
    }

    /** Empty when the file does not parse. */
    public TypeDecl declaration() {
        if (declaration == null) {
            unit = file.unit();
            declaration = unit.types().stream()
                    .filter(type -> type.name().equals(simpleName))
                    .findFirst()
                    .orElseGet(() -> new TypeDecl(
                            TypeDecl.Kind.CLASS,
                            simpleName,
                            Modifiers.NONE,
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of(),
                            new Span(0, 0)));
        }
        return declaration;
    }

    /** Whether the file's model no longer holds what was read of this class. */
    boolean isWithdrawn() {
        return unit != null && !unit.types().isEmpty() && file.unit().types().isEmpty();
    }

    public boolean is(TypeDecl.Kind kind) {
        return declaration().kind() == kind;
    }

    /** Tells without parsing that a class with no supertype lacks a member. */
    boolean mayHave(String member) {
        Vocabulary words = file.vocabulary();
        return words.mentions(member) || words.mentions("extends") || words.mentions("implements");
    }

    public boolean isInterface() {
        return is(TypeDecl.Kind.INTERFACE) || is(TypeDecl.Kind.ANNOTATION);
    }

    private Members members() {
        if (members == null) {
            members = new Members(
                    new LinkedHashMap<>(),
                    new HashMap<>(),
                    new LinkedHashMap<>(),
                    new LinkedHashMap<>(),
                    new ArrayList<>());
            TypeRef self = new TypeRef(simpleName, List.of());
            for (TypeDecl.EnumConstant constant : declaration().constants()) {
                Expr creation = new Expr.New(self, constant.arguments(), constant.body(), constant.span());
                Method method = Method.evaluating(this, constant.name(), self, creation);
                members.constants.put(constant.name(), method);
                members.code.add(method);
            }
            for (Variable variable : declaration().fields()) {
                Field field = new Field(this, variable);
                members.fields.put(field.name(), field);
                if (field.initializer() != null) {
                    members.code.add(field.initializer());
                }
            }
            for (MethodDecl declared : declaration().methods()) {
                Method method = new Method(this, declared, true);
                members.methods
                        .computeIfAbsent(method.name(), absent -> new ArrayList<>())
                        .add(method);
                members.code.add(method);
            }
            for (TypeDecl declared : declaration().types()) {
                SourceType nested = new SourceType(program, file, this, declared.name());
                nested.declaration = declared;
                members.types.put(declared.name(), nested);
            }
        }
        return members;
    }

    public Collection<Field> fields() {
        return members().fields.values();
    }

    /** Its methods, constructors and initializers, those of fields and enum constants too. */
    public List<Method> code() {
        return members().code;
    }

    public List<Method> methods(String methodName) {
        return members().methods.getOrDefault(methodName, List.of());
    }

    /** The code that makes an enum constant. */
    public @Nullable Method constant(String constantName) {
        return members().constants.get(constantName);
    }

    public Collection<SourceType> nestedTypes() {
        return members().types.values();
    }

    @Nullable
    SourceType nestedType(String typeName) {
        return members().types.get(typeName);
    }

    /** A field that it declares or inherits. */
    public @Nullable Field field(String fieldName) {
        Field own = members().fields.get(fieldName);
        if (own != null) {
            return own;
        }
        for (Type ancestor : program.lineageFor(this, fieldName)) {
            if (ancestor instanceof SourceType source && source.members().fields.containsKey(fieldName)) {
                return source.members().fields.get(fieldName);
            }
        }
        return null;
    }

    /** Itself, then its supertypes from near to far, each once. */
    public List<Type> lineage() {
        return program.lineage(this);
    }

    /** What a type written inside this class means. */
    public Type resolve(TypeRef written) {
        Type type = visibleType(written.name()).orElseGet(() -> new ForeignType(written.name()));
        if (type instanceof ForeignType && !written.arguments().isEmpty()) {
            List<Type> arguments = new ArrayList<>();
            for (TypeRef argument : written.arguments()) {
                arguments.add(resolve(argument));
            }
            return new ForeignType(type.name(), arguments);
        }
        return type;
    }

    /** The project's or an imported type of this name. */
    public Optional<Type> visibleType(String written) {
        return program.visibleType(this, written);
    }

    @Override
    public String toString() {
        return name;
    }
}
