package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Sends the TTL with each write and leaves the expire where it is. That serves where the expire cannot go: its reply is
 * read, or it follows several writes, a loop or a branch.
 */
record RepeatedTtlFix(FixContext context, Operation expire, Length ttl) {
    Optional<Fix> fix() {
        Outline outline = context.outline(expire.method());
        Rewrite rewrite = context.rewrite(expire.method());
        rewrite.review("the expire stays, so the TTL is worked out and sent twice");
        rewrite.reviewUnless(new Numbers(context).isPositive(ttl.value(), expire.place()), AtomicWriteFix.MAY_BE_ZERO);
        List<Operation> writes = AtomicWriteFix.writesBefore(context, expire);
        for (Operation write : writes) {
            Stmt statement = outline.statementOf(write.place().expr());
            // A condition on the expire alone says that some of these keys must not expire.
            if (!write.place().scope().isWithin(expire.place().scope())
                    || statement == null
                    || !isKnownAt(outline, statement)
                    || !ExpiringWrite.of(context, write, expire, ttl, false, rewrite)
                            .filter(merged -> new WriteResult(context, write).replace(merged, rewrite))
                            .isPresent()) {
                return Optional.empty();
            }
        }
        return writes.isEmpty() ? Optional.empty() : rewrite.as("Send the TTL with the write too");
    }

    private boolean isKnownAt(Outline outline, Stmt write) {
        return context.isPure(expire.method(), Arrays.asList(ttl.expr(), ttl.unit()))
                && Trees.within(Arrays.asList(ttl.expr(), ttl.unit()), Expr.Name.class).stream()
                        .allMatch(name -> !outline.assigns(name.name())
                                && outline.locals(name.name()).stream()
                                        .allMatch(local -> local.span().end()
                                                < write.span().start()));
    }
}
