package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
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
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores an owner's token in a lock that had none, and brings it to the release. */
record LockToken(FixContext context, Operation acquire, Operation delete, Rewrite rewrite) {
    private static final String NAME = "lockToken";

    /** A call that takes the lock, and the value that it stores there. */
    private record Taking(Operation step, Expr value) {}

    /** Where the value that an acquire stores is written among its arguments. */
    static @Nullable Expr storedBy(Operation acquire) {
        return acquire.call() instanceof Value.Call call
                ? Length.argument(call, acquire.command().value())
                : null;
    }

    /** How the release names the token. Empty where it cannot be brought there. */
    Optional<String> add() {
        List<Taking> here = takingsAmong(context.facts().operations().onSameKey(delete).stream());
        List<Taking> takings = here.isEmpty() ? takingsInOtherMethods() : here;
        if (takings.isEmpty() || takings.stream().anyMatch(this::storesWhatIsRead)) {
            return Optional.empty();
        }
        rewrite.review("the lock's value becomes a token, and a release by anyone but its holder now does nothing");
        List<Expr> uses = new ArrayList<>(List.of(delete.place().expr()));
        here.forEach(taking -> uses.add(taking.value));
        Optional<String> token = here.isEmpty()
                ? passDown(takings).or(() -> byThread(takings))
                : declare(context.outline(delete.method()), uses);
        token.ifPresent(name -> takings.forEach(taking -> rewrite.replace(taking.value.span(), name)));
        return token;
    }

    /** A method that releases its own lock gets a token of its own. */
    private List<Taking> takingsInOtherMethods() {
        Locks locks = context.facts().locks();
        return takingsAmong(locks.alikeInClass(delete)
                .filter(other -> !other.method().equals(delete.method()))
                .filter(other -> locks.onSameKey(other, Effect.DELETE).stream().allMatch(own -> own.inner() != null)));
    }

    private List<Taking> takingsAmong(Stream<Operation> operations) {
        return operations
                .filter(this::takesWithOwnText)
                .flatMap(taking -> Stream.ofNullable(storedBy(taking)).map(value -> new Taking(taking, value)))
                .toList();
    }

    /** Whether it takes the lock, and stores there a string that no caller chooses. */
    private boolean takesWithOwnText(Operation other) {
        Value stored = other.command().value();
        return other.effect() == Effect.SET_IF_ABSENT
                && (other.origin().equals(acquire.origin())
                        || context.facts().locks().isHandMade(other))
                && !(Values.bare(stored) instanceof Value.Parameter)
                && context.resolver().typeOf(stored).is(TypeGroup.STRING);
    }

    /** As in a lock that holds its own deadline, which waiters parse. */
    private boolean storesWhatIsRead(Taking taking) {
        Operations operations = context.facts().operations();
        return !(context.resolver().core(taking.step.command().value()) instanceof Value.Constant)
                && Stream.concat(
                                operations.onSameKey(taking.step).stream(),
                                operations.onKeysLike(taking.step.key()).stream())
                        .anyMatch(other -> other.effect() == Effect.GET);
    }

    /** A local that all its uses can see. */
    private Optional<String> declare(Outline outline, List<? extends Expr> uses) {
        String name = outline.freshName(NAME);
        return outline.placeForLocal(uses).map(statement -> {
            rewrite.insertBefore(statement, "String " + name + " = " + freshToken() + ";");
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
        if (!takings.stream().allMatch(taking -> taking.step.method().equals(taker))
                || !pair.stream().allMatch(this::canTakeParameter)) {
            return Optional.empty();
        }
        List<String> names = List.of(taker.name(), delete.method().name());
        Map<Outline, List<Expr.Call>> callers = new LinkedHashMap<>();
        for (Method method : context.program().codeIn(taker.file())) {
            Outline outline = context.outline(method);
            List<Expr.Call> calls = outline.all(Expr.Call.class)
                    .filter(call -> names.contains(call.name()))
                    .filter(call -> call.target() == null
                            || Outline.nameOf(call.target()).equals("this"))
                    .toList();
            boolean callsBoth = calls.stream().map(Expr.Call::name).distinct().count() == 2;
            if (outline.all(Expr.MethodRef.class).anyMatch(use -> names.contains(use.name()))) {
                return Optional.empty();
            } else if (callsBoth && !pair.contains(method) && method.owner().equals(taker.owner())) {
                callers.put(outline, calls);
            } else if (!calls.isEmpty()) {
                return Optional.empty();
            }
        }
        callers.forEach((outline, calls) -> declare(outline, calls).ifPresent(name -> addArgument(calls, name)));
        pair.forEach(this::addParameter);
        return Optional.of(NAME);
    }

    private boolean canTakeParameter(Method method) {
        return method.isPrivate()
                && !method.declaration().varargs()
                && method.owner().methods(method.name()).size() <= 1
                && !context.outline(method).declares(NAME);
    }

    private void addArgument(List<Expr.Call> calls, String name) {
        calls.forEach(
                call -> rewrite.insert(call.span().end() - 1, (call.arguments().isEmpty() ? "" : ", ") + name));
    }

    private void addParameter(Method method) {
        List<Variable> parameters = method.parameters();
        if (parameters.isEmpty()) {
            String text = Lexer.withoutComments(method.file().text());
            int afterAnnotations = method.declaration().modifiers().annotations().stream()
                    .mapToInt(annotation -> annotation.span().end())
                    .max()
                    .orElse(method.declaration().span().start());
            rewrite.insert(text.indexOf('(', afterAnnotations) + 1, "String " + NAME);
        } else {
            rewrite.insert(parameters.get(parameters.size() - 1).span().end(), ", String " + NAME);
        }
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
        List<Operation> origins =
                takings.stream().map(taking -> taking.step.origin()).toList();
        return use.path().stream()
                .anyMatch(step -> context.facts().operations().in(step.method()).stream()
                        .anyMatch(other ->
                                origins.contains(other.origin()) && isInCallback(other) == isInCallback(step)));
    }

    private static boolean isInCallback(Operation operation) {
        return operation.place().scope().isIn(Scope.Kind.CALLBACK);
    }
}
