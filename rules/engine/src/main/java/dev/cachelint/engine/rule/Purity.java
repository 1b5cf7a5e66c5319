package dev.cachelint.engine.rule;

import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Trees;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether an expression could run earlier, later, twice or not at all, and nothing else would notice. */
final class Purity {
    private static final Set<Meaning> ACTING = EnumSet.of(
            Meaning.SHIFT,
            Meaning.SEED,
            Meaning.APPEND,
            Meaning.APPEND_ITEM,
            Meaning.OR_THROW,
            Meaning.INVOKE,
            Meaning.PUT,
            Meaning.TAKE,
            Meaning.FOR_EACH,
            Meaning.MAP,
            Meaning.PAUSE,
            Meaning.SPIN);

    private final FixContext context;
    private final Set<Method> entered = new HashSet<>();

    Purity(FixContext context) {
        this.context = context;
    }

    boolean isPure(Outline outline, @Nullable Object code) {
        return Trees.within(code, Expr.class).stream().allMatch(expr -> {
            if (expr instanceof Expr.Call written) {
                return outline.valueOf(written) instanceof Value.Call call && isPure(call);
            }
            String assigned = Outline.assigned(expr);
            return expr instanceof Expr.New creation
                    ? creation.body() == null
                            && !(outline.method().owner().resolve(creation.type()) instanceof SourceType)
                    // A helper may change its own locals.
                    : assigned == null
                            || (!entered.isEmpty() && !outline.locals(assigned).isEmpty());
        });
    }

    boolean isPure(Value.Call call) {
        Resolver resolver = context.resolver();
        List<Method> targets = resolver.callees().targets(call).stream()
                .filter(Method::hasBody)
                .toList();
        if (resolver.clients().row(call) != null) {
            return false;
        } else if (!targets.isEmpty()) {
            return targets.stream().allMatch(this::isPure);
        }
        Meaning meaning = resolver.library(call).meaning();
        return meaning == Meaning.NONE
                ? Term.HARMLESS.has(call.name())
                        || (Term.ASKING.starts(call.name()) && !Term.COMBINING.isIn(call.name()))
                : !ACTING.contains(meaning);
    }

    private boolean isPure(Method helper) {
        Outline outline = context.outline(helper);
        boolean pure = entered.add(helper)
                && isPure(
                        outline,
                        Objects.requireNonNull(helper.declaration().body()).block());
        entered.remove(helper);
        return pure;
    }
}
