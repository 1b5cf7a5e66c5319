package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.WriteReply;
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
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.TypeRef;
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
    static final String MAY_BE_ZERO =
            "the TTL is not known to be positive: an expire of zero deletes the key, and a write with zero fails";

    private final FixContext context;
    private final Operation write;
    private final Operation expire;
    private final Length ttl;
    private final Outline outline;
    private final Rewrite rewrite;
    private final WriteResult result;
    private final boolean isPositiveHere;
    private final boolean isGuardedInWrapper;

    private AtomicWriteFix(FixContext context, Operation write, Operation expire, Length ttl) {
        this.context = context;
        this.write = write;
        this.expire = expire;
        this.ttl = ttl;
        this.outline = context.outline(expire.method());
        this.rewrite = context.rewrite(expire.method());
        this.result = new WriteResult(context, write);
        this.isPositiveHere = new Numbers(context).isPositive(ttl.value(), expire.place());
        this.isGuardedInWrapper = findsGuardInWrapper();
    }

    static Optional<Fix> of(FixContext context, Operation write, Operation expire) {
        Length ttl = TtlArgument.of(context, expire).map(TtlArgument::length).orElse(null);
        if (ttl == null || !isPlainExpire(context, expire) || !(write.call() instanceof Value.Call)) {
            return Optional.empty();
        }
        if (write.command().row().indexOf(Role.ENTRIES) >= 0) {
            return new BatchWriteFix(context, write, expire).fix();
        }
        boolean alone =
                writesBefore(context, expire).equals(List.of(write)) && !new Replies(context, write).areReadHere();
        return (alone ? new AtomicWriteFix(context, write, expire, ttl).fix() : Optional.<Fix>empty())
                .or(() -> new RepeatedTtlFix(context, expire, ttl).fix());
    }

    /** All that its call does, with no NX or GT option, and in the finding's own file. */
    private static boolean isPlainExpire(FixContext context, Operation expire) {
        Row row = expire.command().row();
        return context.operationsAt(expire.place()).size() == 1
                && expire.innermost(step -> !step.leavesTtlOpen()).equals(expire)
                && row.lifetimeIndex() >= 0
                && expire.origin().call() instanceof Value.Call call
                && Term.PLAIN_EXPIRE.has(call.name())
                && call.arguments().size()
                        == row.roles().stream()
                                .filter(role -> role != Role.REST)
                                .count();
    }

    /** The writes that leave the key with no TTL until this expire. */
    static List<Operation> writesBefore(FixContext context, Operation expire) {
        List<Operation> writes = new ArrayList<>();
        for (Operation other : context.facts().operations().onSameKey(expire)) {
            if (!other.place().reaches(expire.place())) {
                continue;
            }
            if (other.effect().writes() && !other.expires()) {
                writes.add(other);
            } else if (other.effect() == Effect.EXPIRE || other.effect() == Effect.DELETE) {
                writes.removeIf(earlier -> earlier.place().reaches(other.place()));
            }
        }
        // A write that lost to an existing key made none.
        writes.removeIf(earlier -> WriteReply.followsLoss(earlier, expire, context.resolver()));
        return writes;
    }

    private Optional<Fix> fix() {
        Stmt first = outline.statementOf(write.place().expr());
        if (first == null
                || !expire.place().scope().isWithin(write.place().scope())
                || !(outline.parent(expire.place().expr()) instanceof Stmt.Evaluate second)
                || !(outline.parent(first) instanceof Stmt.Block block)) {
            return Optional.empty();
        }
        Way way = Way.of(block, first, second);
        if (way == null) {
            return Optional.empty();
        }
        Stmt.If guard = way.guard;
        boolean onFirstCount = guard != null && result.saysFirstCount(conditionOf(guard));
        ExpiringWrite merged = ExpiringWrite.of(context, write, expire, ttl, onFirstCount, rewrite)
                .orElse(null);
        if (merged == null) {
            return Optional.empty();
        }
        boolean positive = isPositiveHere
                && !(Objects.requireNonNull(expire.ttl()).isKnown()
                        && Objects.requireNonNull(expire.ttl()).range().min() < 1);
        boolean guardedInside = guard == null && !positive && isGuardedInWrapper;
        rewrite.reviewUnless(
                positive || guardedInside || (ExpiringWrite.isWindowed(context, write) && !isGuardedInWrapper),
                MAY_BE_ZERO);
        checkSafety(way, onFirstCount);
        boolean possible;
        if (!isKnownAtWrite(first, way.between)) {
            possible = guard == null && !guardedInside && movedDown(first, second, way.between, merged);
        } else if (guardedInside) {
            possible = inBothBranches(first, second, null, merged);
        } else if (guard == null) {
            rewrite.reviewUnless(
                    write.effect() != Effect.SET_IF_ABSENT
                            || way.between.stream().anyMatch(this::leavesOnFailure),
                    "the expire also ran when the key was already there, and renewed it");
            rewrite.remove(second);
            possible = result.replace(merged, rewrite);
        } else if (onFirstCount || write.effect() == Effect.SET_IF_ABSENT) {
            possible = (onFirstCount || result.says(conditionOf(guard)).orElse(false))
                    && afterSuccess(guard, second, merged);
        } else {
            possible = way.between.isEmpty() && inBothBranches(first, second, guard, merged);
        }
        return possible ? rewrite.as("Send the TTL with the write") : Optional.empty();
    }

    /** Whether the expire's wrapper has the {@code if (time > 0)} inside it. */
    private boolean findsGuardInWrapper() {
        Operation inner = expire.inner();
        return inner != null
                && !ttl.isDuration()
                && inner.command().lifetime() != null
                && new Numbers(context)
                        .isPositive(
                                Objects.requireNonNull(inner.command().lifetime())
                                        .value(),
                                inner.place());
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

    private boolean isKnownAtWrite(Stmt first, List<Stmt> between) {
        Set<String> changed = new HashSet<>();
        List<Object> passed = new ArrayList<>(between);
        passed.add(first instanceof Stmt.If test ? test.condition() : first);
        Trees.within(passed, Variable.class).forEach(variable -> changed.add(variable.name()));
        Trees.within(passed, Expr.class).forEach(expr -> changed.add(Outline.assigned(expr)));
        return Trees.within(Arrays.asList(ttl.expr(), ttl.unit()), Expr.class).stream()
                .map(Outline::nameOf)
                .noneMatch(name -> !name.isEmpty() && changed.contains(name));
    }

    private void checkSafety(Way way, boolean onFirstCount) {
        Expr.Call written = (Expr.Call) expire.place().expr();
        rewrite.reviewUnless(
                written.arguments().stream().allMatch(argument -> context.isPure(outline.method(), argument)),
                "an argument of the expire may have an effect");
        rewrite.reviewUnless(
                way.between.stream().allMatch(next -> isIdle(next) || leavesOnFailure(next)),
                "the code between the two commands would now run with the TTL already set");
        rewrite.reviewUnless(
                isOneClient(), "the two commands go through different objects, which may not name the same key");
        rewrite.reviewUnless(
                (context.amount(ttl.value()).isKnown() && isPositiveHere)
                        || context.isSettled(outline.method(), ttl.expr())
                        || context.isPure(
                                outline.method(), ((Expr.Call) write.place().expr()).arguments()),
                "the TTL would be worked out before the value is stored");
        rewrite.reviewUnless(
                !new Replies(context, write).mayBeReadElsewhere(),
                "this may run in a pipeline whose replies are read by position, and there would be one reply fewer");
        rewrite.reviewUnless(
                expire.path().stream().skip(1).allMatch(this::doesNothingElse),
                "the expire's wrapper does more than expire, and is no longer called");
        rewrite.reviewUnless(
                !onFirstCount || onlyCountsUp(),
                "the count may come back to its start while the key lives, which began a new window");
    }

    private boolean doesNothingElse(Operation step) {
        Outline wrapper = context.outline(step.method());
        Span call = step.place().expr().span();
        return wrapper.trace().stores().stream().noneMatch(Trace.Store::isField)
                && wrapper.trace().calls().stream()
                        .filter(other -> !other.place().scope().isIn(Scope.Kind.CATCH)
                                && !other.place().expr().span().contains(call)
                                && !call.contains(other.place().expr().span()))
                        .allMatch(other ->
                                context.isPure(step.method(), other.place().expr()))
                && step.place().scope().guards().size() <= (isGuardedInWrapper ? 1 : 0);
    }

    private boolean onlyCountsUp() {
        // A count in a hash starts anew for each field.
        return ((Value.Call) write.call()).arguments().size()
                                - write.command().row().indexOf(Role.KEY)
                        <= 2
                && write.outermost().stream()
                        .allMatch(use -> !use.key().family().isEmpty()
                                && context.facts().operations().onKeysLike(use.key()).stream()
                                        .noneMatch(other -> other.effect().writes()
                                                && !other.origin().equals(write.origin())));
    }

    /** Also where the write goes through a field that was set from the expire's own template. */
    private boolean isOneClient() {
        Resolver resolver = context.resolver();
        Value writing = ((Value.Call) write.call()).receiver();
        Value client = behindViews(((Value.Call) expire.call()).receiver());
        if (write.inner() == null && expire.inner() != null) {
            // The class's own expire method, on the same field.
            Value field = behindViews(writing);
            return expire.path().stream()
                            .allMatch(step ->
                                    step.method().owner().equals(write.method().owner()))
                    && ((Value.Call) expire.call()).access() != Value.Access.EXPLICIT
                    && field instanceof Value.Member own
                    && behindViews(((Value.Call) expire.origin().call()).receiver()) instanceof Value.Member same
                    && own.name().equals(same.name());
        }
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

    private boolean isIdle(Stmt statement) {
        if (statement instanceof Stmt.Locals) {
            return context.isPure(outline.method(), statement);
        }
        return statement instanceof Stmt.Evaluate evaluate
                && evaluate.expression() instanceof Expr.Call call
                && Outline.isLogging(call)
                && context.isPure(outline.method(), call.arguments());
    }

    /** {@code if (!taken) return;} */
    private boolean leavesOnFailure(Stmt statement) {
        if (!(statement instanceof Stmt.If test)
                || test.otherwise() != null
                || write.effect() != Effect.SET_IF_ABSENT) {
            return false;
        }
        return Outline.leaves(test.then()) && !result.says(conditionOf(test)).orElse(true);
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
        if (Outline.statementsOf(guard.then()).size() > 1
                || (guard.otherwise() != null && guard.then() instanceof Stmt.Block)) {
            rewrite.remove(second);
            return result.replace(merged, rewrite);
        }
        if (guard.otherwise() != null) {
            return false;
        }
        Expr call = write.place().expr();
        List<Expr> stores = Trees.within(guard.condition(), Expr.class).stream()
                .filter(part -> Outline.assigned(part) != null && !call.span().contains(part.span()))
                .toList();
        // Of if ((n = increment(key)) == 1) the assignment stays.
        Expr kept = stores.isEmpty() ? call : stores.get(0);
        if (!stores.isEmpty()
                && (stores.size() > 1
                        || !(kept instanceof Expr.Assign assign
                                && assign.value().equals(call))
                        || !result.keepsType(merged))) {
            return false;
        }
        if (guard.condition().span().contains(call.span())) {
            rewrite.surround(
                    guard.span(),
                    "",
                    new Span(kept.span().start(), merged.replaced().start()),
                    merged.call() + ";");
            return true;
        }
        rewrite.remove(guard);
        return result.replace(merged, rewrite);
    }

    /** For a TTL that is worked out between the two commands. */
    private boolean movedDown(Stmt first, Stmt second, List<Stmt> between, ExpiringWrite merged) {
        if (!(first instanceof Stmt.Evaluate plain)
                || !plain.expression().equals(write.place().expr())
                || !between.stream().allMatch(Stmt.Locals.class::isInstance)
                || Trees.has(between, Expr.class, expr -> Outline.assigned(expr) != null)) {
            return false;
        }
        rewrite.review("the write now comes after the code that works out its TTL");
        rewrite.replace(
                second.span(),
                rewrite.quote(new Span(first.span().start(), merged.replaced().start())) + merged.call() + ";");
        rewrite.remove(first);
        return true;
    }

    /** {@code set; if (c) expire;} becomes {@code if (c) set with TTL; else set;}. With no guard, c is that the TTL is positive. */
    private boolean inBothBranches(Stmt first, Stmt second, Stmt.@Nullable If guard, ExpiringWrite merged) {
        Expr call = write.place().expr();
        Object holder = outline.parent(call);
        Variable declared = holder instanceof Variable local
                        && first instanceof Stmt.Locals locals
                        && locals.variables().size() == 1
                ? local
                : null;
        String target = declared != null
                ? declared.name()
                : holder instanceof Expr.Assign assign
                                && assign.operator() == null
                                && outline.parent(assign) instanceof Stmt.Evaluate
                        ? rewrite.quote(assign.target())
                        : "";
        Object condition = guard == null ? ttl.expr() : guard.condition();
        if ((target.isEmpty() ? !(holder instanceof Stmt.Evaluate) : !result.keepsType(merged))
                || (declared != null && declared.type().equals(TypeRef.INFERRED))
                || (guard != null && guard.otherwise() != null)
                || !context.isPure(outline.method(), condition)
                || Trees.has(
                        condition,
                        Expr.class,
                        part -> !target.isEmpty()
                                && target.endsWith(Outline.nameOf(part))
                                && !Outline.nameOf(part).isEmpty())) {
            return false;
        }
        rewrite.reviewUnless(
                context.isSettled(outline.method(), condition)
                        || context.isPure(outline.method(), ((Expr.Call) call).arguments()),
                "the condition would be tested before the write");
        String lead = target.isEmpty() ? "" : target + " = ";
        String outer = rewrite.lineBreak(first.span().start());
        String inner = outer + rewrite.indentation();
        String together = lead
                + rewrite.quote(new Span(call.span().start(), merged.replaced().start()));
        String otherwise = " else {" + inner + lead + rewrite.quote(call) + ";" + outer + "}";
        if (guard != null && guard.then() instanceof Stmt.Block arm) {
            rewrite.replace(second.span(), together + merged.call() + ";");
            rewrite.insert(arm.span().end(), otherwise);
        } else {
            String test = guard == null ? rewrite.quotePrimary(ttl.expr()) + " > 0" : rewrite.quote(guard.condition());
            String indented = merged.call().replace(outer, inner);
            rewrite.replace(
                    (guard == null ? second : guard).span(),
                    "if (" + test + ") {" + inner + together + indented + ";" + outer + "}" + otherwise);
        }
        if (declared == null) {
            rewrite.remove(first);
        } else {
            String text = outline.method().file().text();
            int equals = text.lastIndexOf('=', call.span().start());
            rewrite.replace(
                    new Span(
                            text.substring(0, equals).stripTrailing().length(),
                            call.span().end()),
                    "");
        }
        return true;
    }
}
