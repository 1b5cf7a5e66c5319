package dev.cachelint.engine.analysis.retry;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Loops and recursion that try again, and the pauses between their attempts. */
public final class Retries {
    private static final List<String> PAUSES = LibraryFacts.BUILT_IN.namesOf(Meaning.PAUSE);

    /** The length is in the call's own unit. */
    public record Pause(Value.Call call, Amount length) {
        public Place place() {
            return call.place();
        }
    }

    /** The loop is null for recursion. */
    public record Retry(Operation attempt, @Nullable Scope loop, List<Pause> pauses) {}

    private final Resolver resolver;
    private final Amounts amounts;
    private final Operations operations;
    private final Locks locks;
    private final Memo<Method, List<Retry>> known;

    private final Memo<Method, List<Pause>> pauses;
    private final Memo<Method, Map<Scope, List<Pause>>> pausesByLoop;

    public Retries(Resolver resolver, Amounts amounts, Operations operations, Locks locks) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.operations = operations;
        this.locks = locks;
        this.known = resolver.revisions().memo(this::find);
        this.pauses = resolver.revisions().memo(this::findPauses);
        this.pausesByLoop = resolver.revisions().memo(this::pausesBeforeNextRound);
    }

    /** The retries of a Redis lock or read. */
    public List<Retry> in(Method method) {
        return known.of(method);
    }

    /** The pauses of every retry, whatever it retries. */
    public List<Pause> delaysIn(Method method) {
        List<Pause> delays = new ArrayList<>();
        in(method).forEach(retry -> delays.addAll(retry.pauses));
        Predicate<Draw> drawnHere = draw -> draw.place().method().file().equals(method.file());
        for (Pause pause : maySleep(method) ? pauses(method) : List.<Pause>of()) {
            if (pause.length.draws().stream().allMatch(drawnHere) && isAboutRetrying(pause.place())) {
                delays.add(pause);
            }
        }
        return delays;
    }

    private static boolean isAboutRetrying(Place sleep) {
        Scope loop = sleep.scope().loop();
        return Term.RETRYING.isIn(sleep.method().name())
                || (loop != null
                        && loop.kind() == Scope.Kind.WHILE
                        && (sleep.scope().isIn(Scope.Kind.CATCH) || countsTries(loop)));
    }

    private static boolean countsTries(Scope loop) {
        return Values.sources(loop.subject()).stream()
                .map(Values::nameOf)
                .anyMatch(name -> Term.RETRYING.isIn(name) || name.startsWith("try"));
    }

    private List<Retry> find(Method method) {
        List<Operation> attempts =
                operations.in(method).stream().filter(this::isAttempt).toList();
        List<Value.Call> recursions = attempts.isEmpty() ? List.of() : recursionsIn(method);
        List<Retry> retries = new ArrayList<>();
        for (Operation attempt : attempts) {
            Scope loop = attempt.place().scope().loop();
            if (loop != null && repeats(attempt, loop)) {
                retries.add(byLoop(attempt, loop));
            }
            recursions.stream()
                    .filter(again -> repeats(attempt, again))
                    .forEach(again -> retries.add(byRecursion(attempt, again)));
        }
        return retries;
    }

    /** The pause of a worker that found no job is on another way round the loop. */
    private Retry byLoop(Operation attempt, Scope loop) {
        Place place = attempt.place();
        Map<Scope, List<Pause>> inLoops = pausesByLoop.of(attempt.method());
        List<Pause> between = inLoops.getOrDefault(loop, List.of()).stream()
                .filter(pause -> place.reaches(pause.place()) || pause.place().reaches(place))
                .toList();
        return new Retry(attempt, loop, between);
    }

    private Retry byRecursion(Operation attempt, Value.Call again) {
        List<Pause> between = pauses(attempt.method()).stream()
                .filter(pause -> pause.place().order() > attempt.place().order())
                .filter(pause -> pause.place().reaches(again.place()))
                .toList();
        return new Retry(attempt, null, between);
    }

    private List<Value.Call> recursionsIn(Method method) {
        return resolver.trace(method).calls().stream()
                .filter(call -> call.name().equals(method.name())
                        && call.access() == Value.Access.IMPLICIT
                        && method.equals(resolver.callees().declared(call)))
                .toList();
    }

    /** Recursion down a tree reads the cache too, but passes on another key. */
    private boolean repeats(Operation attempt, Value.Call again) {
        Method method = attempt.method();
        for (int i = 0; i < again.arguments().size(); i++) {
            Value parameter = new Value.Parameter(method, i);
            int fingerprint = resolver.fingerprint(parameter);
            if (resolver.fingerprint(again.argument(i)) != fingerprint
                    && Values.contains(
                            attempt.command().keyValue(), part -> resolver.fingerprint(part) == fingerprint)) {
                return false;
            }
        }
        return again.place().dependsOn(attempt.place());
    }

    private boolean isAttempt(Operation operation) {
        boolean attempt = switch (operation.effect()) {
            case SET_IF_ABSENT -> true;
            // A loop that looks at a collection's members drains or polls a queue.
            case GET, EXISTS -> operation.command().row().indexOf(Role.MEMBERS) < 0;
            case TRY_LOCK ->
                operation.command().row().roles().isEmpty()
                        || amounts.of(operation.command().value()).isNever();
            case SCRIPT -> locks.isNamedLock(operation) && !Locks.releases(operation.method());
            default -> false;
        };
        // A wrapper that waits by itself is no single attempt.
        return attempt
                && operation.path().stream()
                        .skip(1)
                        .allMatch(step -> step.place().scope().loop() == null
                                && pauses(step.method()).isEmpty());
    }

    private boolean repeats(Operation attempt, Scope loop) {
        Key key = attempt.key();
        if (loop.kind() != Scope.Kind.WHILE
                || key.changesIn(loop)
                || key.has(Key.Kind.GENERATED)
                || key.has(Key.Kind.DATE)
                || (attempt.effect().reads() && isEndless(loop))) {
            return false;
        }
        // As in "while (!done)", where the test of the reply only sets the flag.
        boolean flagged = !attempt.effect().reads() && Values.contains(loop.subject(), Retries::isFlag);
        return resolver.testsOf(attempt.place()).stream()
                .anyMatch(test ->
                        (test.diverts() || flagged) && loop.equals(test.scope().loop()));
    }

    private static boolean isFlag(Value value) {
        return value instanceof Value.Named named
                && named.type() != null
                && named.type().is(TypeGroup.BOOLEAN);
    }

    /** A loop that goes on after a hit too is a poller. */
    private boolean isEndless(Scope loop) {
        Method method = loop.start().method();
        return Values.isConstant(loop.subject()) && !method.mentions("break") && !method.mentions("return");
    }

    private List<Pause> pauses(Method method) {
        return pauses.of(method);
    }

    private Map<Scope, List<Pause>> pausesBeforeNextRound(Method method) {
        Map<Scope, List<Pause>> byLoop = new HashMap<>();
        for (Pause pause : pauses(method)) {
            Scope scope = pause.place().scope();
            if (scope.loop() != null && scope.comesRound()) {
                byLoop.computeIfAbsent(scope.loop(), loop -> new ArrayList<>()).add(pause);
            }
        }
        return byLoop;
    }

    private List<Pause> findPauses(Method method) {
        List<Pause> pauses = new ArrayList<>();
        for (Value.Call call : resolver.trace(method).calls()) {
            if (isNamedPause(call)
                    || (!call.looksLikeInstanceCall() && !call.name().equals(method.name()) && isOwnPause(call))) {
                pauses.add(new Pause(call, length(call)));
            }
        }
        return pauses;
    }

    private boolean isNamedPause(Value.Call call) {
        if (!Term.PAUSING.isIn(call.name())
                || call.name().startsWith("get")
                || call.name().startsWith("set")
                || call.meaningByName() == Meaning.SPIN) {
            return false;
        }
        // One that gives a length only calculates the pause.
        Role.Kind result = resolver.kindOf(call);
        return result != Role.Kind.NUMBER && result != Role.Kind.DURATION;
    }

    /** A helper, under any name, that sleeps and does nothing to Redis. */
    private boolean isOwnPause(Value.Call call) {
        return operations.at(call.place()).isEmpty()
                && resolver.callees().targets(call).stream()
                        .anyMatch(helper -> helper.returnType().is(TypeGroup.VOID)
                                ? maySleep(helper)
                                : waitsAndTells(helper, new HashSet<>()));
    }

    /** Such as a helper that backs off, and says whether to try again. */
    private boolean waitsAndTells(Method helper, Set<Method> seen) {
        return seen.add(helper)
                && helper.returnType().is(TypeGroup.BOOLEAN)
                && resolver.trace(helper).calls().stream()
                        .anyMatch(call -> isNamedPause(call)
                                || (call.access() == Value.Access.IMPLICIT
                                        && resolver.callees().targets(call).stream()
                                                .anyMatch(next -> waitsAndTells(next, seen))));
    }

    private static boolean maySleep(Method method) {
        return PAUSES.stream().anyMatch(method::mentions);
    }

    /** A helper may add jitter of its own, so its sleep is what counts. */
    private Amount length(Value.Call call) {
        for (Method helper : resolver.callees().targets(call)) {
            for (Value.Call inner : resolver.trace(helper).calls()) {
                if (Term.SLEEPING.isIn(inner.name()) && !inner.arguments().isEmpty()) {
                    return amounts.of(new Binding(helper, call).apply(inner.argument(0)));
                }
            }
        }
        return Term.SLEEPING.isIn(call.name()) ? amounts.of(call.argument(0)) : Amount.COMPUTED;
    }
}
