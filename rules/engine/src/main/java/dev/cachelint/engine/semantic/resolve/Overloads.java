package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Role.Kind;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;

/** Picks among methods of one name, as the compiler does, from what can be seen of the arguments' types. */
record Overloads(Resolver resolver) {
    private static final int EXACT = 6;
    private static final int SUBTYPE = 3;
    private static final int UNBOXED = -20;
    private static final int MISFIT = -100;

    /** All that fit best, less those that a nearer one overrides. */
    List<Method> best(List<Method> overloads, List<Value> arguments) {
        List<Method> candidates = new ArrayList<>();
        for (Method method : overloads) {
            if (method.takes(arguments.size())
                    && candidates.stream()
                            .noneMatch(nearer -> !nearer.owner().equals(method.owner()) && nearer.overrides(method))) {
                candidates.add(method);
            }
        }
        if (candidates.size() > 1) {
            int best = candidates.stream()
                    .mapToInt(method -> fit(method, arguments))
                    .max()
                    .orElseThrow();
            candidates.removeIf(method -> fit(method, arguments) < best);
        }
        return candidates;
    }

    private int fit(Method method, List<Value> arguments) {
        int score = method.declaration().varargs() ? -(EXACT + 1) * arguments.size() - 1 : 0;
        for (int i = 0; i < arguments.size(); i++) {
            Type wanted = method.parameterType(i);
            Type given = resolver.typeOf(arguments.get(i));
            if (method.declaration().varargs()
                    && i >= method.parameters().size() - 1
                    && !given.name().endsWith("[]")) {
                wanted = method.owner().resolve(new TypeRef(wanted.name().replace("[]", ""), List.of()));
            }
            score += fit(given, resolver.kindOf(arguments.get(i)), wanted);
        }
        return score;
    }

    private int fit(Type given, Kind givenKind, Type wanted) {
        Kind wantedKind = resolver.kindOf(new Value.TypeName(wanted));
        if (wantedKind == Kind.ANY || givenKind == Kind.ANY) {
            return 0;
        }
        if (wanted.simpleName().equals(given.simpleName())) {
            return EXACT;
        }
        if (wantedKind == Kind.OBJECT) {
            return resolver.program().lineage(given).contains(wanted)
                    ? SUBTYPE
                    : (wanted instanceof SourceType && given instanceof SourceType)
                                    || (wanted.is(TypeGroup.CONTAINER) && givenKind != Kind.OBJECT)
                            ? MISFIT
                            : givenKind == Kind.OBJECT ? 0 : -1;
        }
        int widening = StaticTypes.width(wanted) - StaticTypes.width(given);
        if (wantedKind != Kind.NUMBER || StaticTypes.width(wanted) == 0 || StaticTypes.width(given) == 0) {
            return wantedKind == givenKind && wantedKind != Kind.TEXT ? SUBTYPE : MISFIT;
        }
        // An int goes to a long before it goes to an Integer, and never to a Long. A Long goes to an Object before a
        // long.
        boolean boxes = Words.isTypeLike(wanted.simpleName());
        boolean boxed = Words.isTypeLike(given.simpleName());
        if (widening < 0 || (boxes && (boxed || widening > 0))) {
            return MISFIT;
        }
        return boxes ? SUBTYPE : (boxed ? UNBOXED : EXACT) - widening;
    }
}
