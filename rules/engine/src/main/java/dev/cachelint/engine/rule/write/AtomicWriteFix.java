package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.TtlArgument;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves an expire's TTL into the write before it. */
final class AtomicWriteFix {
    private static final String TITLE = "Send the TTL with the write";

    private final FixContext context;
    private final Operation write;
    private final Operation expire;
    private final Outline outline;
    private final Rewrite rewrite;
    private final WriteResult result;

    AtomicWriteFix(FixContext context, Operation write, Operation expire) {
        this.context = context;
        this.write = write;
        this.expire = expire;
        this.outline = context.outline(expire.method());
        this.rewrite = context.rewrite(expire.method());
        this.result = new WriteResult(context, write);
    }

    Optional<Fix> fix() {
        Stmt first = outline.ancestors(write.place().expr())
                .filter(Stmt.class::isInstance)
                .map(Stmt.class::cast)
                .findFirst()
                .orElse(null);
        if (first == null
                || !(outline.parent(expire.place().expr()) instanceof Stmt.Evaluate second)
                || !isPlainPair()
                || !(outline.parent(first) instanceof Stmt.Block block)) {
            return Optional.empty();
        }
        Length ttl = TtlArgument.of(context, expire).map(TtlArgument::length).orElse(null);
        Way way = Way.of(block, first, second);
        if (ttl == null || way == null || !isKnownAtWrite(ttl, first, way.between)) {
            return Optional.empty();
        }
        ExpiringWrite merged = (write.inner() == null
                        ? ExpiringWrite.of(context, write, expire, ttl, rewrite)
                        : ExpiringWrite.ofWrapper(context, write, ttl, rewrite))
                .orElse(null);
        if (merged == null) {
            return Optional.empty();
        }
        checkSafety(ttl, way);
        Stmt.If guard = way.guard;
        boolean possible;
        if (guard == null) {
            rewrite.reviewUnless(
                    write.effect() == Effect.SET || way.between.stream().anyMatch(this::leavesOnFailure),
                    "the expire also ran when the key was already there, and renewed it");
            rewrite.remove(second);
            possible = result.replace(merged, rewrite);
        } else if (write.effect() == Effect.SET_IF_ABSENT) {
            possible = result.says(conditionOf(guard)).orElse(false) && afterSuccess(guard, second, merged);
        } else {
            possible = way.between.isEmpty() && inBothBranches(first, guard, second, merged);
        }
        return possible ? rewrite.as(TITLE) : Optional.empty();
    }

    /** One write and one expire of one key, each of which is all that its call does. */
    private boolean isPlainPair() {
        Row row = expire.command().row();
        return (write.effect() == Effect.SET || write.effect() == Effect.SET_IF_ABSENT)
                && write.call() instanceof Value.Call
                && expire.place().scope().isWithin(write.place().scope())
                && write.key().identity().equals(expire.key().identity())
                && write.command().row().indexOf(Role.ENTRIES) < 0
                && row.lifetimeIndex() >= 0
                && (write.inner() == null) == (expire.inner() == null)
                && context.operationsAt(write.place()).size() == 1
                && context.operationsAt(expire.place()).size() == 1
                // The finding must stand in this file, and the expire have no NX or GT option.
                && expire.innermost(step -> !step.leavesTtlOpen()).equals(expire)
                && expire.origin().call() instanceof Value.Call call
                && Term.PLAIN_EXPIRE.has(call.name())
                && call.arguments().size()
                        == row.roles().stream()
                                .filter(role -> role != Role.REST)
                                .count();
    }

    /**
     * How control gets from the write's statement to the expire.
     *
     * @param guard the {@code if} whose first arm holds the expire, which may be the write's own statement
     */
    private record Way(List<Stmt> between, Stmt.@Nullable If guard) {
        static @Nullable Way of(Stmt.Block block, Stmt first, Stmt second) {
            List<Stmt> between = new ArrayList<>();
            for (Stmt next : block.statements()) {
                if (next.span().equals(second.span())) {
                    return new Way(between, null);
                } else if (next.span().contains(second.span())) {
                    Way rest = next instanceof Stmt.If guard
                            ? of(
                                    new Stmt.Block(
                                            Outline.statementsOf(guard.then()),
                                            guard.then().span()),
                                    first,
                                    second)
                            : null;
                    if (rest == null || rest.guard != null) {
                        return null;
                    }
                    between.addAll(rest.between);
                    return new Way(between, (Stmt.If) next);
                } else if (next.span().start() > first.span().start()
                        || (next instanceof Stmt.If && next.span().equals(first.span()))) {
                    between.add(next);
                }
            }
            return null;
        }
    }

    private boolean isKnownAtWrite(Length ttl, Stmt first, List<Stmt> between) {
        Set<String> changed = new HashSet<>();
        List<Object> passed = new ArrayList<>(between);
        passed.add(first instanceof Stmt.If test ? test.condition() : first);
        Outline.within(passed, Variable.class).forEach(variable -> changed.add(variable.name()));
        Outline.within(passed, Expr.class).forEach(expr -> changed.add(Outline.assigned(expr)));
        return Outline.within(Arrays.asList(ttl.expr(), ttl.unit()), Expr.class).stream()
                .map(Outline::nameOf)
                .noneMatch(name -> !name.isEmpty() && changed.contains(name));
    }

    private void checkSafety(Length ttl, Way way) {
        Expr.Call written = (Expr.Call) expire.place().expr();
        rewrite.reviewUnless(
                new Numbers(context).isPositive(ttl.value(), expire.place())
                        && !(Objects.requireNonNull(expire.ttl()).range().min() < 1),
                "the TTL is not known to be positive: an expire of zero deletes the key, and a write with zero fails");
        rewrite.reviewUnless(
                written.arguments().stream().allMatch(this::isRepeatable),
                "an argument of the expire may have an effect");
        rewrite.reviewUnless(
                way.between.stream().allMatch(next -> isIdle(next) || leavesOnFailure(next)),
                "the code between the two commands would now run with the TTL already set");
        rewrite.reviewUnless(
                isOneClient(), "the two commands go through different objects, which may not name the same key");
        Expr.Call writing = (Expr.Call) write.place().expr();
        rewrite.reviewUnless(
                Outline.within(ttl.expr(), Expr.Call.class).isEmpty()
                        || context.amount(ttl.value()).isKnown()
                        || writing.arguments().stream().allMatch(Outline::isPure),
                "the TTL would be worked out before the value is stored");
    }

    /** Also where the write goes through a field that was set from the expire's own template. */
    private boolean isOneClient() {
        Resolver resolver = context.resolver();
        Value writing = ((Value.Call) write.call()).receiver();
        Value client = behindViews(((Value.Call) expire.call()).receiver());
        return resolver.fingerprint(behindViews(writing)) == resolver.fingerprint(client)
                || (resolver.core(writing) instanceof Value.Call view
                        && Values.nameOf(behindViews(view)).equals(Values.nameOf(client)));
    }

    private Value behindViews(Value client) {
        return Values.bare(client) instanceof Value.Call view
                        && context.resolver().clients().row(view) != null
                ? behindViews(view.receiver())
                : client;
    }

    /** Pure, or written just so in the write, as a key is. */
    private boolean isRepeatable(Expr argument) {
        String text = outline.method().file().text();
        return Outline.isPure(argument)
                || (Outline.within(argument, Expr.class).stream().allMatch(expr -> Outline.assigned(expr) == null)
                        && ((Expr.Call) write.place().expr())
                                .arguments().stream()
                                        .limit(1)
                                        .anyMatch(key -> key.span()
                                                .of(text)
                                                .equals(argument.span().of(text))));
    }

    private static boolean isIdle(Stmt statement) {
        if (statement instanceof Stmt.Locals locals) {
            return locals.variables().stream()
                    .allMatch(variable -> Outline.within(variable.initializer(), Expr.Call.class).stream()
                                    .allMatch(call -> call.name().equals("equals"))
                            && Outline.isPure(variable.initializer()));
        }
        return statement instanceof Stmt.Evaluate evaluate
                && evaluate.expression() instanceof Expr.Call call
                && Outline.isLogging(call)
                && call.arguments().stream()
                        .allMatch(argument ->
                                Outline.within(argument, Expr.Call.class).isEmpty());
    }

    /** {@code if (!taken) return;} */
    private boolean leavesOnFailure(Stmt statement) {
        if (!(statement instanceof Stmt.If test)
                || test.otherwise() != null
                || write.effect() != Effect.SET_IF_ABSENT) {
            return false;
        }
        List<Stmt> arm = Outline.statementsOf(test.then());
        Stmt last = arm.isEmpty() ? null : arm.get(arm.size() - 1);
        return (last instanceof Stmt.Return
                        || last instanceof Stmt.Throw
                        || last instanceof Stmt.Continue
                        || last instanceof Stmt.Break)
                && !result.says(conditionOf(test)).orElse(true);
    }

    private Value conditionOf(Stmt.If test) {
        Value direct = outline.valueOf(Trees.withoutParens(test.condition()));
        // A bare variable has no value of its own in the outline, but it is what the expire runs under.
        Scope scope = expire.place().scope();
        boolean onlyGuard = test.span().contains(expire.place().expr().span())
                && scope.guards().size() == write.place().scope().guards().size() + 1;
        return Values.same(direct, Value.UNKNOWN) && onlyGuard ? scope.subject() : direct;
    }

    /** {@code if (taken) expire}, where the {@code if} goes if nothing else is in it. */
    private boolean afterSuccess(Stmt.If guard, Stmt second, ExpiringWrite merged) {
        if (Outline.statementsOf(guard.then()).size() > 1) {
            rewrite.remove(second);
            return result.replace(merged, rewrite);
        }
        if (guard.otherwise() != null) {
            return false;
        }
        Span call = write.place().expr().span();
        if (guard.condition().span().contains(call)) {
            rewrite.surround(
                    guard.span(),
                    "",
                    new Span(call.start(), write.place().location().span().start()),
                    merged.call() + ";");
            return true;
        }
        rewrite.remove(guard);
        return result.replace(merged, rewrite);
    }

    /** {@code set; if (c) expire;} becomes {@code if (c) set with TTL; else set;}. */
    private boolean inBothBranches(Stmt first, Stmt.If guard, Stmt second, ExpiringWrite merged) {
        if (!(first instanceof Stmt.Evaluate plain)
                || !plain.expression().span().equals(write.place().expr().span())
                || guard.otherwise() != null
                || !(guard.then() instanceof Stmt.Block arm)
                || !Outline.isPure(guard.condition())) {
            return false;
        }
        rewrite.reviewUnless(
                Outline.within(guard.condition(), Expr.Call.class).isEmpty(),
                "the condition would be tested before the write");
        String receiver = rewrite.quote(new Expr.Other(
                new Span(first.span().start(), write.place().location().span().start())));
        rewrite.insert(
                arm.span().end(),
                " else {" + rewrite.lineBreak(second.span().start()) + rewrite.quote(plain.expression()) + ";"
                        + rewrite.lineBreak(guard.span().start()) + "}");
        rewrite.replace(second.span(), receiver + merged.call() + ";");
        rewrite.remove(first);
        return true;
    }
}
