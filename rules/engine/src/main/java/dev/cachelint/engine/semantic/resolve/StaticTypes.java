package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Role.Kind;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Words;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The declared type of a value, as far as it can be told with no classpath. */
final class StaticTypes {
    private static final Type STRING = new ForeignType("String");
    private static final Type LONG = new ForeignType("long");
    private static final Type DURATION = new ForeignType("java.time.Duration");
    private static final Set<String> NUMBERS = Set.of(
            "int", "long", "short", "byte", "double", "float", "Integer", "Long", "Short", "Double", "Float", "Number");
    private static final Set<String> INSTANTS = Set.of("Instant", "Date", "LocalDateTime", "ZonedDateTime", "DateTime");

    /** Their factories make something that is asked for a TTL at each write. */
    private static final Set<String> POLICIES = Set.of("Ttl", "JitteredTtlFunction", "TtlFunction", "JitteredExpiry");

    /** Methods that give a generic holder's last type argument. */
    private static final Set<String> UNWRAPPING = Set.of(
            "get",
            "getObject",
            "getIfAvailable",
            "getResource",
            "borrowObject",
            "orElse",
            "orElseGet",
            "orElseThrow",
            "getOrDefault",
            "computeIfAbsent");

    private static final Set<String> COUNTING = Set.of(
            "toMillis",
            "toSeconds",
            "getSeconds",
            "toMinutes",
            "toHours",
            "toDays",
            "intValue",
            "longValue",
            "size",
            "length",
            "currentTimeMillis",
            "nanoTime",
            "nextInt",
            "nextLong",
            "nextSeconds",
            "nextMillis",
            "randomInt",
            "randomLong",
            "getEpochSecond",
            "toEpochMilli",
            "parseInt",
            "parseLong",
            "hashCode",
            "toIntExact");

    private final Resolver resolver;
    private final IdentityHashMap<Value, Type> known = new IdentityHashMap<>();

    StaticTypes(Resolver resolver) {
        this.resolver = resolver;
    }

    Type of(Value value) {
        if (value instanceof Value.Named named && named.type() != null) {
            return named.type();
        }
        Type type = known.get(value);
        if (type == null) {
            known.put(value, ForeignType.UNKNOWN);
            type = resolver.budget().spend(() -> compute(value), ForeignType.UNKNOWN);
            known.put(value, type);
        }
        return type;
    }

    Kind kind(Value value) {
        if (Values.bare(value) instanceof Value.Closure) {
            return Kind.OBJECT;
        }
        Type type = of(value);
        if (type.equals(ForeignType.UNKNOWN) || type.name().length() == 1 || type.isForeign("Object")) return Kind.ANY;
        if (type.isForeign(NUMBERS)) return Kind.NUMBER;
        if (type.isForeign("Duration")) return Kind.DURATION;
        if (type.isForeign("TimeUnit") || type.isForeign("ChronoUnit")) return Kind.UNIT;
        if (type.isForeign(INSTANTS)) return Kind.INSTANT;
        return type.isForeign("String") || type.isForeign("byte[]") ? Kind.TEXT : Kind.OBJECT;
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
        if (value instanceof Value.Element element) return argument(of(element.source()), 0);
        if (value instanceof Value.Constant constant && constant.value() != null) {
            return new ForeignType(constant.value().getClass().getSimpleName());
        }
        if (value instanceof Value.Choice choice) {
            Type first = of(choice.whenTrue());
            return first.equals(ForeignType.UNKNOWN) ? of(choice.whenFalse()) : first;
        }
        if (value instanceof Value.Arithmetic sum) {
            return switch (sum.operator()) {
                case PLUS ->
                    kind(sum.right()) == Kind.TEXT || kind(sum.left()) == Kind.TEXT
                            ? STRING
                            : kind(sum.left()) == Kind.NUMBER || kind(sum.right()) == Kind.NUMBER
                                    ? LONG
                                    : ForeignType.UNKNOWN;
                case MINUS, TIMES, DIVIDE, REMAINDER, SHIFT_LEFT, BIT_AND -> LONG;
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
        if (owner.isForeign(Set.of("TimeUnit", "ChronoUnit", "Duration")) && Words.isConstantLike(member.name())) {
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
            if (argument instanceof Value.ClassObject named && call.name().contains("Bean")) {
                return named.type();
            }
        }
        Method declared = resolver.callees().declared(call);
        if (declared != null) {
            return declared.returnType();
        }
        Field field = resolver.callees().gotten(call);
        return field != null ? field.type() : foreignCall(call, receiver(call));
    }

    private Type client(Row row) {
        return new ForeignType(resolver.catalogue().members(row.result()).get(0));
    }

    private Type foreignCall(Value.Call call, Type receiver) {
        String name = call.name();
        if (receiver instanceof ForeignType holder && !holder.arguments().isEmpty() && UNWRAPPING.contains(name)) {
            return argument(holder, holder.arguments().size() - 1);
        }
        if (COUNTING.contains(name) || receiver.isForeign("Math")) return LONG;
        if (name.equals("toString")
                || (receiver.isForeign("String")
                        && Set.of("format", "valueOf", "join").contains(name))) return STRING;
        if (receiver.isForeign("Duration") || (receiver.isForeign("Ttl") && name.equals("next"))) return DURATION;
        if (name.equals("requireNonNull") || name.equals("checkNotNull")) return of(call.argument(0));
        if (name.equals("toInstant") || name.equals("atStartOfDay")) return new ForeignType("Instant");
        if ((receiver.isForeign(INSTANTS)
                        && (name.equals("now")
                                || name.equals("from")
                                || name.startsWith("plus")
                                || name.startsWith("of")))
                || (receiver.isForeign(NUMBERS) && name.equals("valueOf"))
                || (receiver.isForeign(POLICIES) && !call.arguments().isEmpty())) {
            return receiver;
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
        return name.equals("getInstance") ? receiver : ForeignType.UNKNOWN;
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
        Value passed = type.name().length() == 1 ? resolver.expand(handed) : null;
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
