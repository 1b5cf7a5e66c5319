package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Variable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Stores an owner's token in a lock that had none, and brings it to the release. */
record LockToken(FixContext context, Operation acquire, Operation delete, Rewrite rewrite) {
    private static final String NAME = "lockToken";

    /** A call that takes the lock, and the value that it stores there. */
    private record Taking(Operation step, Expr value) {}

    /** How the release names the token. Empty where it cannot be brought there. */
    Optional<String> add() {
        List<Taking> here = takingsIn(Stream.of(delete.method()));
        List<Taking> takings = here.isEmpty() ? takingsIn(delete.method().owner().code().stream()) : here;
        if (takings.isEmpty() || takings.stream().anyMatch(this::storesWhatIsRead)) {
            return Optional.empty();
        }
        rewrite.review("the lock's value becomes a token, and a release by anyone but its holder now does nothing");
        Optional<String> token = !here.isEmpty()
                ? declare(
                        context.outline(delete.method()),
                        Stream.concat(
                                        takings.stream().map(Taking::value),
                                        Stream.of(delete.place().expr()))
                                .toList())
                : passDown(takings).or(() -> byThread(takings));
        token.ifPresent(name -> takings.forEach(taking -> rewrite.replace(taking.value.span(), name)));
        return token;
    }

    private List<Taking> takingsIn(Stream<Method> methods) {
        return methods.flatMap(method -> context.facts().operations().in(method).stream())
                .filter(other -> other.effect() == Effect.SET_IF_ABSENT
                        && other.key().pattern().equals(delete.key().pattern())
                        && (other.origin().equals(acquire.origin())
                                || context.facts().locks().isHandMade(other))
                        && (!other.method().equals(delete.method())
                                || other.key().identity().equals(delete.key().identity()))
                        // A method that releases its own lock gets a token of its own.
                        && (other.method().equals(delete.method())
                                || context.facts().operations().onSameKey(other).stream()
                                        .noneMatch(own -> own.effect() == Effect.DELETE && own.inner() == null)))
                .flatMap(other -> {
                    Value stored = other.command().value();
                    Expr value = other.call() instanceof Value.Call call ? Length.argument(call, stored) : null;
                    return value != null
                                    && !(Values.bare(stored) instanceof Value.Parameter)
                                    && context.resolver().typeOf(stored).is(TypeGroup.STRING)
                            ? Stream.of(new Taking(other, value))
                            : Stream.of();
                })
                .toList();
    }

    /** As in a lock that holds its own deadline, which waiters parse. */
    private boolean storesWhatIsRead(Taking taking) {
        return !(context.resolver().core(taking.step.command().value()) instanceof Value.Constant)
                && Stream.concat(
                                context.facts().operations().onSameKey(taking.step).stream(),
                                context.facts().operations().onKeysLike(taking.step.key()).stream())
                        .anyMatch(other -> other.effect() == Effect.GET);
    }

    /** A local, before the first of its uses and in a block that holds them all. */
    private Optional<String> declare(Outline outline, List<Expr> uses) {
        Expr first = uses.stream()
                .min(Comparator.comparingInt(use -> use.span().start()))
                .orElseThrow();
        String name = outline.freshName(NAME);
        return outline.ancestors(first)
                .filter(node -> outline.parent(node) instanceof Stmt.Block block
                        && uses.stream().allMatch(use -> block.span().contains(use.span())))
                .findFirst()
                .map(statement -> {
                    int at = ((Stmt) statement).span().start();
                    rewrite.insert(at, "String " + name + " = " + freshToken() + ";" + rewrite.lineBreak(at));
                    return name;
                });
    }

    private String freshToken() {
        return rewrite.type("java.util.UUID") + ".randomUUID().toString()";
    }

    /** Two private methods get it as a parameter, from each method that calls both. */
    private Optional<String> passDown(List<Taking> takings) {
        Method taker = takings.get(0).step.method();
        List<Method> pair = List.of(taker, delete.method());
        if (takings.stream().anyMatch(taking -> !taking.step.method().equals(taker))
                || pair.stream()
                        .anyMatch(method -> !method.isPrivate()
                                || method.declaration().varargs()
                                || method.owner().methods(method.name()).size() > 1
                                || context.outline(method).declares(NAME))) {
            return Optional.empty();
        }
        Map<Outline, List<Expr>> callers = new LinkedHashMap<>();
        for (Method method : context.methodsIn(taker.file())) {
            Outline outline = context.outline(method);
            List<Expr.Call> calls = outline.all(Expr.Call.class)
                    .filter(call ->
                            pair.stream().anyMatch(callee -> callee.name().equals(call.name())))
                    .filter(call -> call.target() == null
                            || Outline.nameOf(call.target()).equals("this"))
                    .toList();
            long named = calls.stream().map(Expr.Call::name).distinct().count();
            if (named == 1
                    || (named == 2 && (pair.contains(method) || !method.owner().equals(taker.owner())))
                    || outline.all(Expr.MethodRef.class)
                            .anyMatch(use -> pair.stream()
                                    .anyMatch(callee -> callee.name().equals(use.name())))) {
                return Optional.empty();
            } else if (named == 2) {
                callers.put(outline, List.copyOf(calls));
            }
        }
        callers.forEach((outline, calls) -> declare(outline, calls)
                .ifPresent(name -> calls.forEach(call -> rewrite.insert(
                        call.span().end() - 1, (((Expr.Call) call).arguments().isEmpty() ? "" : ", ") + name))));
        for (Method method : pair) {
            List<Variable> parameters = method.parameters();
            String text = method.file().text();
            if (parameters.isEmpty()) {
                rewrite.insert(
                        text.indexOf(
                                        '(',
                                        text.indexOf(
                                                method.name(),
                                                method.declaration().span().start()))
                                + 1,
                        "String " + NAME);
            } else {
                rewrite.insert(parameters.get(parameters.size() - 1).span().end(), ", String " + NAME);
            }
        }
        return Optional.of(NAME);
    }

    /** Where signatures must stay, the owner is the thread, as it is in Redisson. */
    private Optional<String> byThread(List<Taking> takings) {
        if (!Locks.releases(delete.method())
                || !rewrite.members().canTakeConstant()
                || !delete.outermost().stream()
                        .allMatch(use -> use.equals(delete) || isOnThreadOfTaking(use, takings))) {
            return Optional.empty();
        }
        rewrite.review("the lock must be released by the thread that took it");
        String node = rewrite.members().constant("String", "LOCK_NODE", freshToken());
        List<String> lines = List.of(
                "/** Names the thread that holds a lock, so that no other can release it. */",
                "private static String %s() {",
                "\treturn " + node + " + \":\" + Thread.currentThread().getId();",
                "}");
        return Optional.of(rewrite.members().method("lockOwner", lines, Set.of()) + "()");
    }

    /** A caller also takes the lock, and does not hand the release to a callback. */
    private boolean isOnThreadOfTaking(Operation use, List<Taking> takings) {
        return use.path().stream()
                .anyMatch(step -> context.facts().operations().in(step.method()).stream()
                        .filter(other -> takings.stream()
                                .anyMatch(taking -> taking.step.origin().equals(other.origin())))
                        .anyMatch(other -> other.place().scope().isIn(Scope.Kind.CALLBACK)
                                == step.place().scope().isIn(Scope.Kind.CALLBACK)));
    }
}
