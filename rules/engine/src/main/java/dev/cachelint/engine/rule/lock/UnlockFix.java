package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Releases a hand-made lock by comparing its owner and deleting in one step. */
record UnlockFix(FixContext context) {
    /** {@code token.equals(get(key))}. */
    private record OwnerCheck(Expr.Call comparison, Expr token, Expr read, Value entry) {}

    Optional<Fix> of(Operation delete, Operation acquire) {
        Outline outline = context.outline(delete.method());
        Client client = context.client(delete);
        if (delete.inner() != null
                || !(delete.call() instanceof Value.Call call)
                || !(delete.place().expr() instanceof Expr.Call written)
                || written.arguments().size() != 1
                || !context.resolver().typeOf(call.argument(0)).is(TypeGroup.STRING)
                || client.object().isEmpty()
                || client.dialect().is("deferred")) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(delete.method());
        OwnerCheck check = ownerCheck(outline, delete).orElse(null);
        Expr stored = check != null ? check.token : storedToken(outline, acquire, delete);
        if (stored != null && (check == null || !isAlreadyCompared(check, delete, acquire))) {
            rewrite.review(
                    "the token must be unique to each holder, and stored with the serializer that this client uses");
        }
        String token = stored != null
                ? rewrite.quote(stored)
                : new LockToken(context, acquire, delete, rewrite).add().orElse(null);
        if (token == null) {
            return Optional.empty();
        }
        Map<String, Supplier<String>> parts = Map.of(
                "client", () -> rewrite.quote(client.object().orElseThrow()),
                "key", () -> rewrite.quote(written.arguments().get(0)),
                "token", () -> token,
                "text", String::new);
        String release =
                release(client, parts, !isResultRead(outline, written), rewrite).orElse(null);
        if (release == null) {
            return Optional.empty();
        }
        Stmt.If test = check == null ? null : testAround(outline, written, check);
        if (check != null && test != null) {
            rewrite.replace(test.span(), release + ";");
            removeIfUnused(outline, check.read, rewrite);
        } else {
            rewrite.replace(written.span(), release);
        }
        return rewrite.as(
                stored != null
                        ? "Compare the owner and delete in one step"
                        : "Give the lock an owner, and release only that owner's");
    }

    /** Whether the delete already runs only when the very bytes that the script will compare were equal. */
    private boolean isAlreadyCompared(OwnerCheck check, Operation delete, Operation acquire) {
        Outline outline = context.outline(delete.method());
        Optional<String> client = clientOf(delete);
        return Term.EXACT_COMPARISON.has(check.comparison.name())
                && check.token.equals(check.comparison.target())
                && check.token instanceof Expr.Name token
                && !outline.assigns(token.name())
                && context.facts().locks().ownerReads(delete).stream()
                        .anyMatch(read -> read.inner() == null
                                && Values.same(read.call(), Values.bare(check.entry))
                                && clientOf(read).equals(client)
                                && isIdleBetween(read, delete))
                && clientOf(acquire).equals(client)
                && delete.place().requires(outline.valueOf(check.comparison))
                && !context.client(delete).mayDefer();
    }

    /** Anything else might give the lock another value, which the delete did not mind. */
    private boolean isIdleBetween(Operation read, Operation delete) {
        return context.resolver().trace(delete.method()).callsAfter(read.place().order()).stream()
                .filter(call -> call.place().reaches(delete.place()) && !Values.uses(delete.call(), call.place()))
                .allMatch(context::isIdle);
    }

    private Optional<String> clientOf(Operation operation) {
        return context.client(operation.origin())
                .object()
                .map(client -> operation.origin().method().owner() + " " + Outline.nameOf(client));
    }

    /** By the runtime library where the module is known to have what that takes, else by the client's own script call. */
    private static Optional<String> release(
            Client client, Map<String, Supplier<String>> parts, boolean unread, Rewrite rewrite) {
        boolean sameAnswer = unread || client.dialect().is("deletes-with-boolean");
        Optional<Dialect.Phrase> script = client.known(unread ? "release" : "release-answering", parts, rewrite)
                .filter(phrase -> rewrite.members().canTakeMethod());
        if (script.isPresent()
                && (!sameAnswer || client.known("adapter", parts, rewrite).isEmpty())) {
            return Optional.of(client.spell(script.get(), parts, rewrite));
        }
        return client.phrase("adapter", parts, rewrite)
                .filter(adapter -> sameAnswer)
                .map(adapter -> rewrite.runtime("RedisLocks") + ".compareAndDelete("
                        + client.spell(adapter, parts, rewrite) + rewrite.spell(", {key}, {token})", parts));
    }

    /** A lambda's result counts as unread where the call that takes the lambda stands alone. */
    private static boolean isResultRead(Outline outline, Expr call) {
        Object parent = outline.parent(call);
        return !(parent instanceof Stmt.Evaluate)
                && !(outline.parent(parent) instanceof Expr.Lambda lambda
                        && outline.parent(outline.parent(lambda)) instanceof Stmt.Evaluate);
    }

    private Optional<OwnerCheck> ownerCheck(Outline outline, Operation delete) {
        List<Operation> reads = context.facts().locks().ownerReads(delete);
        for (Value.Call call : outline.trace().calls()) {
            LibraryCall comparison = context.resolver().library(call);
            if (comparison.meaning() != Meaning.EQUALS
                    || !(call.place().expr() instanceof Expr.Call equals)
                    || !call.place().reaches(delete.place())) {
                continue;
            }
            List<Expr> sides = equals.arguments().size() == 2 || equals.target() == null
                    ? equals.arguments()
                    : List.of(equals.target(), equals.arguments().get(0));
            for (int i = 0; sides.size() == 2 && i < 2; i++) {
                Value read = comparison.operand(i);
                if (isToken(comparison.operand(1 - i))
                        && context.isPure(outline.method(), sides.get(1 - i))
                        && reads.stream().anyMatch(get -> Values.uses(read, get.place()))) {
                    return Optional.of(new OwnerCheck(equals, sides.get(1 - i), sides.get(i), read));
                }
            }
        }
        return Optional.empty();
    }

    /** The {@code if} that tests the owner and holds nothing but the delete. */
    private static Stmt.@Nullable If testAround(Outline outline, Expr.Call delete, OwnerCheck check) {
        Object parent = outline.parent(delete) instanceof Stmt.Evaluate statement ? outline.parent(statement) : null;
        Object outer =
                parent instanceof Stmt.Block block && block.statements().size() == 1 ? outline.parent(block) : parent;
        return outer instanceof Stmt.If test
                        && test.otherwise() == null
                        && Trees.withoutParens(test.condition()).equals(check.comparison)
                ? test
                : null;
    }

    /** The variable that the same method stored in the lock, if it still holds that value at the delete. */
    private @Nullable Expr storedToken(Outline outline, Operation acquire, Operation delete) {
        Expr stored =
                context.facts().operations().onSameKey(delete).contains(acquire) ? LockToken.storedBy(acquire) : null;
        if (!(stored instanceof Expr.Name token)
                || !isToken(acquire.command().value())
                || outline.assigns(token.name())) {
            return null;
        }
        Expr release = delete.place().expr();
        boolean inScope = outline.locals(token.name()).stream()
                .allMatch(local -> outline.isInBlockOf(local, release)
                        && local.span().end() < release.span().start());
        return inScope ? token : null;
    }

    /** Every holder would match a constant. */
    private boolean isToken(Value value) {
        return context.resolver().typeOf(value).is(TypeGroup.STRING)
                && !(context.resolver().core(value) instanceof Value.Constant);
    }

    private static void removeIfUnused(Outline outline, Expr read, Rewrite rewrite) {
        Variable local = outline.onlyLocal(read);
        if (local != null
                && outline.uses(local.name()).count() == 1
                && outline.parent(local) instanceof Stmt.Locals declaration
                && declaration.variables().size() == 1
                && outline.parent(declaration) instanceof Stmt.Block) {
            rewrite.remove(declaration);
        }
    }
}
