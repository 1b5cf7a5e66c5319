package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Role.Kind;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Optional;

/** The declared type of a value, as far as it can be told with no classpath. */
final class StaticTypes {
    /** A number of unknown width, and then each from the narrowest to the widest. */
    private static final List<TypeGroup> WIDTHS =
            List.of(TypeGroup.NUMBER, TypeGroup.INT, TypeGroup.LONG, TypeGroup.FRACTION);

    private final Resolver resolver;
    private final Memo<Value, Type> known;

    StaticTypes(Resolver resolver) {
        this.resolver = resolver;
        this.known = resolver.memo(this::compute, ForeignType.UNKNOWN);
    }

    Type of(Value value) {
        return value instanceof Value.Named named && named.type() != null ? named.type() : known.of(value);
    }

    Kind kind(Value value) {
        if (Values.bare(value) instanceof Value.Closure) {
            return Kind.OBJECT;
        }
        Type type = of(value);
        if (type.equals(ForeignType.UNKNOWN) || type.name().length() == 1 || type.is(TypeGroup.OBJECT)) return Kind.ANY;
        if (type.is(TypeGroup.NUMBER)) return Kind.NUMBER;
        if (type.is(TypeGroup.DURATION)) return Kind.DURATION;
        if (type.is(TypeGroup.TIME_UNIT)) return Kind.UNIT;
        if (type.is(TypeGroup.INSTANT)) return Kind.INSTANT;
        return type.is(TypeGroup.TEXT) ? Kind.TEXT : Kind.OBJECT;
    }

    /** The position in {@link #WIDTHS}. */
    static int width(Type type) {
        return type.is(TypeGroup.INT) ? 1 : type.is(TypeGroup.LONG) ? 2 : type.is(TypeGroup.FRACTION) ? 3 : 0;
    }

    private static Type first(String group) {
        return new ForeignType(LibraryFacts.BUILT_IN.members(group).get(0).replace("*.", ""));
    }

    private Type promoted(Value one, Value other) {
        int left = width(of(one));
        int right = width(of(other));
        return first(WIDTHS.get(Math.min(left, right) == 0 && Math.max(left, right) < 2 ? 0 : Math.max(left, right))
                .name());
    }

    Type receiver(Value.Call call) {
        if (call.access() == Value.Access.EXPLICIT) {
            return of(call.receiver());
        }
        SourceType scope = call.place().method().owner();
        for (SourceType at = scope; at != null; at = at.outer()) {
            if (resolver.callees().declares(at, call.name())) {
                return at;
            }
        }
        for (Type owner : resolver.program().names().staticImports(call.name(), scope.file())) {
            if (owner instanceof SourceType source
                    ? resolver.callees().declares(source, call.name())
                    : isImportedByName(call, owner)) {
                return owner;
            }
        }
        return scope;
    }

    private boolean isImportedByName(Value.Call call, Type owner) {
        String name = owner.name() + "." + call.name();
        return call.place().method().file().unit().imports().stream()
                        .anyMatch(each -> each.name().equals(name))
                || resolver.catalogue().rowsNamed(call.name()).stream()
                        .anyMatch(row ->
                                resolver.catalogue().groupsOf(owner.name()).contains(row.owner()));
    }

    private Type compute(Value value) {
        if (value instanceof Value.Member member) return member(member);
        if (value instanceof Value.Call call) return call(call);
        if (value instanceof Value.Named named) return of(named.value());
        if (value instanceof Value.Changed changed) return of(changed.original());
        if (value instanceof Value.Self self) return self.type();
        if (value instanceof Value.TypeName name) return name.type();
        if (value instanceof Value.Creation creation) return creation.type();
        if (value instanceof Value.Parameter parameter)
            return parameter.method().parameterType(parameter.index());
        if (value instanceof Value.Stored stored) return stored.field().type();
        if (value instanceof Value.Carried carried) return of(carried.initial());
        if (value instanceof Value.Handed handed) return handed(handed);
        if (value instanceof Value.Element element) {
            Value constant = resolver.expand(element);
            return constant != null ? of(constant) : argument(of(element.source()), 0);
        }
        if (value instanceof Value.Constant constant && constant.value() != null) {
            Type boxed = new ForeignType(constant.value().getClass().getSimpleName());
            return width(boxed) > 0 ? promoted(new Value.TypeName(boxed), new Value.TypeName(boxed)) : boxed;
        }
        if (value instanceof Value.Choice choice) {
            Type first = of(choice.whenTrue());
            return first.equals(ForeignType.UNKNOWN)
                    ? of(choice.whenFalse())
                    : width(first) > 0 ? promoted(choice.whenTrue(), choice.whenFalse()) : first;
        }
        if (value instanceof Value.Arithmetic sum) {
            return switch (sum.operator()) {
                case PLUS ->
                    kind(sum.right()) == Kind.TEXT || kind(sum.left()) == Kind.TEXT
                            ? first(TypeGroup.TEXT.name())
                            : kind(sum.left()) == Kind.NUMBER || kind(sum.right()) == Kind.NUMBER
                                    ? promoted(sum.left(), sum.right())
                                    : ForeignType.UNKNOWN;
                case MINUS, TIMES, DIVIDE, REMAINDER, SHIFT_LEFT, BIT_AND -> promoted(sum.left(), sum.right());
                default -> ForeignType.UNKNOWN;
            };
        }
        return ForeignType.UNKNOWN;
    }

    private Type member(Value.Member member) {
        Reference reference = resolver.reference(member);
        if (reference instanceof Reference.ToField field) return field.field().type();
        if (reference instanceof Reference.ToType type) return type.type();
        if (reference instanceof Reference.ToEnumConstant constant)
            return constant.creation().owner();
        Type owner = ((Reference.Foreign) reference).owner();
        if ((owner.is(TypeGroup.TIME_UNIT) || owner.is(TypeGroup.DURATION)) && Words.isConstantLike(member.name())) {
            return owner;
        }
        return compiled(resolver.program().library().fieldType(owner.name(), member.name()));
    }

    private static Type compiled(Optional<String> name) {
        return name.isPresent() ? new ForeignType(name.get()) : ForeignType.UNKNOWN;
    }

    private Type call(Value.Call call) {
        Row row = resolver.clients().row(call);
        if (row != null && !row.result().isEmpty() && row.indexOf(Role.CALLBACK) < 0) {
            return client(row);
        }
        for (Value argument : call.arguments()) {
            // Spring's getBean(Type.class), and every helper round it.
            if (argument instanceof Value.ClassObject named && Term.BEAN.isIn(call.name())) {
                return named.type();
            }
        }
        Method declared = resolver.callees().declared(call);
        if (declared != null) {
            boolean agreed = resolver.callees().candidates(call).stream()
                    .allMatch(other -> other.returnType().equals(declared.returnType()));
            return agreed ? declared.returnType() : ForeignType.UNKNOWN;
        }
        Field field = resolver.callees().gotten(call);
        return field != null ? field.type() : foreignCall(call, receiver(call));
    }

    private Type client(Row row) {
        return new ForeignType(resolver.catalogue().members(row.result()).get(0));
    }

    private Type foreignCall(Value.Call call, Type receiver) {
        String name = call.name();
        LibraryCall library = resolver.library(call);
        Type stated = switch (library.fact().result()) {
            case "" -> ForeignType.UNKNOWN;
            case Fact.FIRST_OPERAND -> of(library.operand(0));
            case Fact.WIDER_OPERAND -> promoted(library.operand(0), library.operand(1));
            case Fact.TYPE_ARGUMENT ->
                receiver instanceof ForeignType holder && !holder.arguments().isEmpty()
                        ? argument(holder, holder.arguments().size() - 1)
                        : ForeignType.UNKNOWN;
            default -> first(library.fact().result());
        };
        if (!stated.equals(ForeignType.UNKNOWN)) {
            return stated;
        }
        for (Type ancestor : resolver.program().lineage(receiver)) {
            Optional<String> type = resolver.program()
                    .library()
                    .returnType(ancestor.name(), name, call.arguments().size());
            if (type.isPresent()) {
                return compiled(type);
            }
        }
        // A wrapper's own factory, such as RedisUtil.getInstance().
        return Term.SINGLETON.has(name) ? receiver : ForeignType.UNKNOWN;
    }

    private static Type argument(Type type, int index) {
        return type instanceof ForeignType generic
                        && index < generic.arguments().size()
                ? generic.arguments().get(index)
                : ForeignType.UNKNOWN;
    }

    private Type handed(Value.Handed handed) {
        Value.Call call = handed.call();
        Type target = handed.target();
        Row row = call == null ? null : resolver.clients().row(call);
        if (row != null && row.indexOf(Role.CALLBACK) == handed.position()) {
            return client(row);
        }
        Method callee = call == null ? null : resolver.callees().declared(call);
        if (callee != null) {
            target = callee.parameterType(handed.position());
        }
        Type type = target == null ? ForeignType.UNKNOWN : functionParameter(target, handed.index());
        Value passed =
                type.name().length() == 1 && (target != null || (call != null && call.meaningByName() == Meaning.MAP))
                        ? resolver.expand(handed)
                        : null;
        return passed == null ? type : of(passed);
    }

    private Type functionParameter(Type function, int index) {
        for (Type type : resolver.program().lineage(function)) {
            for (Method method : type instanceof SourceType source ? source.code() : List.<Method>of()) {
                if (!method.hasBody() && index < method.parameters().size()) {
                    return method.parameterType(index);
                }
            }
            List<String> groups = resolver.catalogue().groupsOf(type.name());
            for (Row row :
                    groups.isEmpty() ? List.<Row>of() : resolver.catalogue().rows()) {
                if (row.effect() == Effect.HANDED && groups.contains(row.owner())) {
                    return client(row);
                }
            }
        }
        return argument(function, index);
    }
}
