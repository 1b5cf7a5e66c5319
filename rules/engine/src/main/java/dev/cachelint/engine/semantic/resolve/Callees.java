package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which of the project's methods a call runs. */
public final class Callees {
    private final Resolver resolver;
    private final Overloads overloads;
    private final Memo<Value.Call, List<Method>> picked;
    private final Memo<Overridden, List<SourceType>> overriders;
    private final Memo<Inherited, Optional<Method>> implementations;

    private record Overridden(SourceType type, String method) {}

    private record Inherited(SourceType type, Method declared) {}

    Callees(Resolver resolver) {
        this.resolver = resolver;
        this.overloads = new Overloads(resolver);
        this.picked = resolver.memo(this::pick, List.of());
        this.overriders = resolver.revisions().compared(asked -> heirsWith(asked.type, asked.method));
        this.implementations = resolver.revisions().memo(asked -> findImplementation(asked.type, asked.declared));
    }

    boolean declares(SourceType type, String name) {
        return !type.methods(name).isEmpty()
                || !named(resolver.program().lineageFor(type, name), name).isEmpty();
    }

    /** The method that the compiler would pick, which may be abstract; several where the arguments' types do not tell. */
    public List<Method> candidates(Value.Call call) {
        return picked.of(call);
    }

    /** A candidate, to ask about what they have in common. */
    public @Nullable Method declared(Value.Call call) {
        return candidates(call).isEmpty() ? null : candidates(call).get(0);
    }

    /** The abstract method that a call names, if it stands in an implementation of that method and is made on another. */
    public @Nullable Method decoratedBy(Value.Call call) {
        Method caller = call.place().method();
        Method declared =
                call.access() == Value.Access.EXPLICIT && call.name().equals(caller.name()) ? declared(call) : null;
        return declared != null
                        && !declared.hasBody()
                        && caller.overrides(declared)
                        && caller.owner().lineage().contains(declared.owner())
                ? declared
                : null;
    }

    private List<Method> pick(Value.Call call) {
        List<Type> lineage = resolver.receiverType(call) instanceof SourceType type
                ? resolver.program().lineageFor(type, call.name())
                : List.of();
        int from = call.access() == Value.Access.SUPER && !lineage.isEmpty() ? 1 : 0;
        return overloads.best(named(lineage.subList(from, lineage.size()), call.name()), call.arguments());
    }

    List<Method> constructors(SourceType type, List<Value> arguments) {
        return overloads.best(type.methods(MethodDecl.CONSTRUCTOR), arguments);
    }

    /** The field behind a getter that Lombok or a record supplies. */
    public @Nullable Field gotten(Value.Call call) {
        if (!call.arguments().isEmpty() || !(resolver.receiverType(call) instanceof SourceType type)) {
            return null;
        }
        Field field = type.field(Words.property(call.name()));
        if (field == null && exactType(call) != null) {
            return Objects.requireNonNull(exactType(call)).field(Words.property(call.name()));
        }
        return field != null ? field : type.field(call.name());
    }

    private @Nullable SourceType exactType(Value.Call call) {
        Value receiver = resolver.core(call.receiver());
        return receiver instanceof Value.Creation made && made.type() instanceof SourceType exact
                ? exact
                : receiver instanceof Value.Self self && self.exact() ? self.type() : null;
    }

    /** The bodies that the call may run. */
    public List<Method> targets(Value.Call call) {
        return targets(call, type -> overriders.of(new Overridden(type, call.name())));
    }

    /** With every override of them, for a proof that cannot take a declared type at its word. */
    public List<Method> possibleTargets(Value.Call call) {
        Set<Method> found = new LinkedHashSet<>(targets(call));
        for (Method method : candidates(call)) {
            if (!isBoundStatically(call, method) && resolver.receiverType(call) instanceof SourceType type) {
                overriders
                        .of(new Overridden(type, call.name()))
                        .forEach(heir -> implementation(heir, method).ifPresent(found::add));
            }
        }
        return List.copyOf(found);
    }

    static boolean isBoundStatically(Value.Call call, Method method) {
        return method.isPrivate() || method.declaration().modifiers().isStatic() || call.access() == Value.Access.SUPER;
    }

    /** An heir that does not name the method may still get it from a second supertype. */
    private List<SourceType> heirsWith(SourceType type, String method) {
        return resolver.program()
                .heirs(
                        type,
                        words -> words.mentions(method)
                                || (type.isInterface() && words.mentions("implements") && words.mentions("extends")));
    }

    /** It spares parsing the other classes that implement the same interface. */
    public boolean mayRun(Value.Call call, Method method) {
        return targets(
                        call,
                        type -> method.owner().lineage().contains(type)
                                ? List.of(method.owner())
                                : resolver.program().heirs(method.owner(), words -> words.mentions(type.simpleName())))
                .contains(method);
    }

    private List<Method> targets(Value.Call call, Function<SourceType, List<SourceType>> heirs) {
        Set<Method> found = new LinkedHashSet<>();
        for (Method method : candidates(call)) {
            if (isBoundStatically(call, method)
                    || (method.hasBody() && !resolver.program().mayHaveHeirs(method.owner()))) {
                implementation(method.owner(), method).ifPresent(found::add);
                continue;
            }
            SourceType exact = exactType(call);
            SourceType narrowest =
                    (exact != null ? exact : resolver.typeOf(call.receiver())) instanceof SourceType source
                                    && source.lineage().contains(method.owner())
                            ? source
                            : method.owner();
            Optional<Method> inherited = implementation(narrowest, method);
            inherited.ifPresent(found::add);
            // A base class calls what its subclasses override. Elsewhere a declared type is taken at its word.
            boolean overridable = exact == null && (inherited.isEmpty() || call.receiver() instanceof Value.Self);
            for (SourceType heir : !overridable ? List.<SourceType>of() : heirs.apply(narrowest)) {
                if (heir.lineage().contains(narrowest)) {
                    implementation(heir, method).ifPresent(found::add);
                }
            }
        }
        return List.copyOf(found);
    }

    private Optional<Method> implementation(SourceType type, Method declared) {
        return implementations.of(new Inherited(type, declared));
    }

    private static Optional<Method> findImplementation(SourceType type, Method declared) {
        return declared.hasBody() && declared.owner().equals(type)
                ? Optional.of(declared)
                : named(type.lineage(), declared.name()).stream()
                        .filter(candidate -> candidate.hasBody() && candidate.overrides(declared))
                        .findFirst();
    }

    private static List<Method> named(List<Type> types, String name) {
        List<Method> found = new ArrayList<>();
        for (Type type : types) {
            if (type instanceof SourceType source) {
                found.addAll(source.methods(name));
            }
        }
        return found;
    }
}
