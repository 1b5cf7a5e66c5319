package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Releases a hand-made lock with the runtime's compare-and-delete, where the owner's token is at hand. */
record UnlockFix(FixContext context) {
    /** {@code if (token.equals(get(key)))} with nothing but the delete in it. */
    private record OwnerCheck(Stmt.If statement, Expr token, Expr read) {}

    Optional<Fix> of(Operation delete, Operation acquire) {
        Outline outline = context.outline(delete.method());
        if (delete.inner() != null
                || !(delete.call() instanceof Value.Call call)
                || !(delete.place().expr() instanceof Expr.Call written)
                || written.arguments().size() != 1
                || !context.resolver().typeOf(call.argument(0)).is(TypeGroup.STRING)
                || !(outline.parent(written) instanceof Stmt.Evaluate statement)) {
            return Optional.empty();
        }
        OwnerCheck check = ownerCheck(outline, statement, delete).orElse(null);
        Expr token = check != null ? check.token : storedToken(outline, acquire, delete);
        Rewrite rewrite = context.rewrite(delete.method());
        String adapter =
                token == null ? null : context.client(delete).adapter(rewrite).orElse(null);
        if (token == null || adapter == null) {
            return Optional.empty();
        }
        rewrite.review("the token must be unique to each holder, and stored with the serializer that this client uses");
        String release = rewrite.runtime("RedisLocks") + ".compareAndDelete(" + adapter + ", "
                + rewrite.quote(written.arguments().get(0)) + ", " + rewrite.quote(token) + ");";
        if (check == null) {
            rewrite.replace(statement.span(), release);
        } else {
            rewrite.replace(check.statement.span(), release);
            removeIfUnused(outline, check.read, rewrite);
        }
        return rewrite.as("Compare the owner and delete in one step");
    }

    private Optional<OwnerCheck> ownerCheck(Outline outline, Stmt.Evaluate statement, Operation delete) {
        Object parent = outline.parent(statement);
        Object outer =
                parent instanceof Stmt.Block block && block.statements().size() == 1 ? outline.parent(block) : parent;
        if (!(outer instanceof Stmt.If test)
                || test.otherwise() != null
                || !(Trees.withoutParens(test.condition()) instanceof Expr.Call equals)
                || !equals.name().equals("equals")
                || !(outline.valueOf(equals) instanceof Value.Call comparison)) {
            return Optional.empty();
        }
        boolean isStatic = equals.arguments().size() == 2;
        List<Expr> sides = isStatic || equals.target() == null
                ? equals.arguments()
                : List.of(equals.target(), equals.arguments().get(0));
        List<Value> values = isStatic ? comparison.arguments() : List.of(comparison.receiver(), comparison.argument(0));
        for (int i = 0; sides.size() == 2 && i < 2; i++) {
            Value read = Values.bare(values.get(i));
            if (isToken(values.get(1 - i))
                    && context.facts().locks().sameKey(delete).stream()
                            .anyMatch(get -> get.effect() == Effect.GET && Values.same(get.call(), read))) {
                return Optional.of(new OwnerCheck(test, sides.get(1 - i), sides.get(i)));
            }
        }
        return Optional.empty();
    }

    /** The variable that the same method stored in the lock, if it still holds that value at the delete. */
    private @Nullable Expr storedToken(Outline outline, Operation acquire, Operation delete) {
        Expr stored = acquire.method().equals(delete.method()) && acquire.call() instanceof Value.Call call
                ? Length.argument(call, acquire.command().value())
                : null;
        if (!(stored instanceof Expr.Name token)
                || !isToken(acquire.command().value())
                || outline.assigns(token.name())
                || !acquire.key().identity().equals(delete.key().identity())) {
            return null;
        }
        boolean inScope = outline.locals(token.name()).stream()
                .allMatch(local -> outline.parent(outline.parent(local)) instanceof Stmt.Block block
                        && block.span().contains(delete.place().expr().span())
                        && local.span().end() < delete.place().expr().span().start());
        return inScope ? token : null;
    }

    /** Every holder would match a constant. */
    private boolean isToken(Value value) {
        return context.resolver().typeOf(value).is(TypeGroup.STRING)
                && !(context.resolver().core(value) instanceof Value.Constant);
    }

    private static void removeIfUnused(Outline outline, Expr read, Rewrite rewrite) {
        List<Variable> locals =
                read instanceof Expr.Name name && outline.uses(name.name()).count() == 1
                        ? outline.locals(name.name())
                        : List.of();
        if (locals.size() == 1
                && outline.parent(locals.get(0)) instanceof Stmt.Locals declaration
                && declaration.variables().size() == 1
                && outline.parent(declaration) instanceof Stmt.Block) {
            rewrite.remove(declaration);
        }
    }
}
