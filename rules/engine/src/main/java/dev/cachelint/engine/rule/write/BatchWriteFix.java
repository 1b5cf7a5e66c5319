package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.rule.CacheProof;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.TtlArgument;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Replaces a write of many keys, and the loop of expires after it, with a batch that sends each key with its TTL. */
record BatchWriteFix(FixContext context, Operation write, Operation expire) {
    Optional<Fix> fix() {
        Outline outline = context.outline(expire.method());
        Expr.Call call = (Expr.Call) write.place().expr();
        Client client = context.client(write);
        Length ttl = TtlArgument.of(context, expire).map(TtlArgument::length).orElse(null);
        Stmt loop = loopAround(outline);
        if (write.inner() != null
                || ttl == null
                || loop == null
                || call.arguments().size() != 1
                || client.object().isEmpty()
                || !(outline.parent(call) instanceof Stmt.Evaluate first)
                || !(outline.parent(first) instanceof Stmt.Block block)
                || !(outline.parent(loop) instanceof Stmt.Block holder)) {
            return Optional.empty();
        }
        // The loop stands right after the write, or alone in an if that does.
        Stmt.If guard = holder.statements().size() == 1
                        && outline.parent(holder) instanceof Stmt.If test
                        && test.otherwise() == null
                ? test
                : null;
        int next = block.statements().indexOf(first) + 1;
        Set<String> perKey =
                Trees.within(loop, Variable.class).stream().map(Variable::name).collect(Collectors.toSet());
        boolean drawn = !Objects.requireNonNull(expire.ttl()).draws().isEmpty();
        if (next == block.statements().size()
                || !block.statements().get(next).equals(guard == null ? loop : guard)
                || (drawn && ttl.policy(context).isEmpty())
                || Trees.has(
                        Arrays.asList(ttl.expr(), ttl.unit()), Expr.Name.class, name -> perKey.contains(name.name()))) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(expire.method());
        Map<String, Supplier<String>> parts =
                Map.of("client", () -> rewrite.quote(client.object().orElseThrow()));
        Dialect.Phrase adapter = client.phrase("adapter", parts, rewrite).orElse(null);
        if (adapter == null) {
            return Optional.empty();
        }
        rewrite.review("the keys are no longer all written in one step");
        rewrite.reviewUnless(new Numbers(context).isPositive(ttl.value(), expire.place()), AtomicWriteFix.MAY_BE_ZERO);
        String policy = ttl.policy(context)
                .map(rewrite::quote)
                .orElseGet(() -> rewrite.runtime("Ttl")
                        + (new CacheProof(context).callsForJitter(expire) ? ".atMost(" : ".exactly(")
                        + ttl.asDuration(context, rewrite).quoted(rewrite) + ")");
        String batch = rewrite.runtime("ExpiringWrites") + ".of(" + client.spell(adapter, parts, rewrite) + ").setAll("
                + rewrite.quote(call.arguments().get(0)) + ", " + policy + ");";
        if (guard != null) {
            rewrite.insert(
                    holder.span().end(),
                    " else {" + rewrite.lineBreak(loop.span().start()) + rewrite.quote(first.span())
                            + rewrite.lineBreak(guard.span().start()) + "}");
        }
        rewrite.replace(loop.span(), batch);
        rewrite.remove(first);
        return rewrite.as("Send each key with its TTL");
    }

    /** The for-each loop, or the statement with {@code forEach}, that holds nothing but the expire. */
    private @Nullable Stmt loopAround(Outline outline) {
        Object at = outline.parent(expire.place().expr());
        if (!(at instanceof Stmt.Evaluate || at instanceof Stmt.Return)) {
            return null;
        }
        at = outline.parent(at);
        if (at instanceof Stmt.Block body && body.statements().size() == 1) {
            at = outline.parent(body);
        }
        if (at instanceof Expr.Lambda
                && outline.parent(at) instanceof Expr.Call each
                && context.resolver().means(outline.valueOf(each), Meaning.FOR_EACH)
                && !Trees.has(each.target(), Expr.Lambda.class)) {
            return outline.parent(each) instanceof Stmt.Evaluate statement ? statement : null;
        }
        return at instanceof Stmt.ForEach loop ? loop : null;
    }
}
