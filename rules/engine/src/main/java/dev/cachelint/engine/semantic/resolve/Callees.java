package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Role.Kind;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which of the project's methods a call runs. */
public final class Callees {
    /** An interface with more implementations is a plug-in point, and says nothing about any one call. */
    private static final int MAX_IMPLEMENTATIONS = 8;

    private final Resolver resolver;
    private final IdentityHashMap<Value, Optional<Method>> declared = new IdentityHashMap<>();

    Callees(Resolver resolver) {
        this.resolver = resolver;
    }

    boolean declares(SourceType type, String name) {
        return !type.methods(name).isEmpty() || !named(type.lineage(), name).isEmpty();
    }

    /** The method that the compiler would pick, which may be abstract. */
    public @Nullable Method declared(Value.Call call) {
        Optional<Method> known = declared.get(call);
        if (known == null) {
            known = Optional.empty();
            if (resolver.receiverType(call) instanceof SourceType type) {
                List<Type> lineage = type.lineage();
                int from = call.access() == Value.Access.SUPER ? 1 : 0;
                known = Optional.ofNullable(
                        best(named(lineage.subList(from, lineage.size()), call.name()), call.arguments()));
            }
            declared.put(call, known);
        }
        return known.orElse(null);
    }

    /** The field behind a getter that Lombok or a record supplies. */
    public @Nullable Field gotten(Value.Call call) {
        if (!call.arguments().isEmpty() || !(resolver.receiverType(call) instanceof SourceType type)) {
            return null;
        }
        Field field = type.field(Words.property(call.name()));
        if (field == null
                && type.isInterface()
                && resolver.core(call.receiver()) instanceof Value.Creation made
                && made.type() instanceof SourceType exact) {
            return exact.field(Words.property(call.name()));
        }
        return field != null ? field : type.field(call.name());
    }

    /** The bodies that the call may run. */
    public List<Method> targets(Value.Call call) {
        Method method = declared(call);
        if (method == null) {
            return List.of();
        }
        boolean fixed = method.isPrivate()
                || method.declaration().modifiers().isStatic()
                || call.access() == Value.Access.SUPER;
        if (fixed || (method.hasBody() && !resolver.program().mayHaveHeirs(method.owner()))) {
            return method.hasBody() ? List.of(method) : List.of();
        }
        boolean made = resolver.core(call.receiver()) instanceof Value.Creation;
        Type receiver = resolver.typeOf(made ? resolver.core(call.receiver()) : call.receiver());
        SourceType narrowest =
                receiver instanceof SourceType source && source.lineage().contains(method.owner())
                        ? source
                        : method.owner();
        Method inherited = implementation(narrowest, method);
        if (inherited != null || made) {
            return inherited == null ? List.of() : List.of(inherited);
        }
        Set<Method> found = new LinkedHashSet<>();
        for (SourceType heir : resolver.program().heirs(narrowest.simpleName())) {
            Method implementation = heir.lineage().contains(narrowest) ? implementation(heir, method) : null;
            if (implementation != null) {
                found.add(implementation);
            }
        }
        return found.size() > MAX_IMPLEMENTATIONS ? List.of() : List.copyOf(found);
    }

    private static @Nullable Method implementation(SourceType type, Method declared) {
        for (Method candidate : named(type.lineage(), declared.name())) {
            if (candidate.hasBody() && overrides(candidate, declared)) {
                return candidate;
            }
        }
        return null;
    }

    public static boolean overrides(Method candidate, Method declared) {
        if (candidate.parameters().size() != declared.parameters().size()) {
            return false;
        }
        for (int i = 0; i < candidate.parameters().size(); i++) {
            String expected = declared.parameterType(i).simpleName();
            boolean variable = expected.replace("[]", "").length() <= 2;
            if (!variable && !expected.equals(candidate.parameterType(i).simpleName())) {
                return false;
            }
        }
        return true;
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

    /** The overload that fits the arguments best; of equals, the first. */
    @Nullable
    Method best(List<Method> overloads, List<Value> arguments) {
        List<Method> candidates = new ArrayList<>(overloads);
        candidates.removeIf(candidate -> !candidate.takes(arguments.size()));
        if (candidates.size() < 2) {
            return candidates.isEmpty() ? null : candidates.get(0);
        }
        Method best = null;
        int bestScore = Integer.MIN_VALUE;
        for (Method candidate : candidates) {
            int score = candidate.declaration().varargs() ? -4 * arguments.size() - 1 : 0;
            for (int i = 0; i < arguments.size(); i++) {
                score += fit(arguments.get(i), candidate, i);
            }
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        return best;
    }

    private int fit(Value argument, Method method, int index) {
        Type wanted = method.parameterType(index);
        Type given = resolver.typeOf(argument);
        if (method.declaration().varargs()
                && index >= method.parameters().size() - 1
                && !given.name().endsWith("[]")) {
            wanted = method.owner()
                    .resolve(
                            new TypeRef(wanted.name().substring(0, wanted.name().length() - 2), List.of()));
        }
        Kind wantedKind = resolver.kindOf(new Value.TypeName(wanted));
        Kind givenKind = resolver.kindOf(argument);
        if (wantedKind == Kind.ANY || givenKind == Kind.ANY) {
            return 0;
        }
        if (wanted.simpleName().equals(given.simpleName())) {
            return 3;
        }
        if (wantedKind == Kind.OBJECT) {
            boolean inherits = resolver.program().lineage(given).contains(wanted);
            return inherits
                    ? 2
                    : wanted instanceof SourceType && given instanceof SourceType
                            ? -100
                            : givenKind == Kind.OBJECT ? 0 : -1;
        }
        return wantedKind == givenKind && wantedKind != Kind.TEXT ? 2 : -100;
    }
}
