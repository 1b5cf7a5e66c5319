package dev.cachelint.errorprone.mutation;

import dev.cachelint.engine.finding.RuleId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import spoon.reflect.code.CtExpression;
import spoon.reflect.code.CtInvocation;
import spoon.reflect.declaration.CtElement;

/** For each rule, how to put its fault into a call of clean code. */
final class Faults {
    private Faults() {}

    /** Edits the draft and returns true, if the call is one that can be given the fault. */
    static boolean plant(RuleId rule, CtInvocation<?> call, Draft draft) {
        String name = call.getExecutable().getSimpleName();
        List<CtExpression<?>> arguments = call.getArguments();
        boolean templateWrite = name.equals("set") && arguments.size() == 4;
        return switch (rule) {
            case FIXED_TTL -> isTtlDraw(call) && replace(draft, call, "0");
            case FIXED_SINGLE_KEY_TTL ->
                templateWrite
                        && replace(draft, arguments.get(0), "\"front:page\"")
                        && replace(draft, arguments.get(2), "600");
            case FIXED_LOCAL_TTL ->
                name.equals("expireAfterAccess") && recall(draft, call, "expireAfterWrite", arguments);
            case NON_ATOMIC_EXPIRE -> templateWrite && split(draft, call);
            case SEEDED_RANDOM -> isTtlDraw(call) && replace(draft, call.getTarget(), "new java.util.Random(42)");
            case CLOCK_MODULO_JITTER ->
                isTtlDraw(call)
                        && replace(draft, call, "(int) (System.nanoTime() % " + draft.text(arguments.get(0)) + ")");
            case UNPREFIXED_LOCK_KEY ->
                Set.of("getLock", "setIfAbsent").contains(name) && replace(draft, arguments.get(0), "\"lock:\" + id");
            case LOCK_WITHOUT_EXPIRY ->
                name.equals("setIfAbsent") && recall(draft, call, name, arguments.subList(0, 2));
            case UNSAFE_UNLOCK ->
                name.equals("execute")
                        && arguments.get(1) instanceof CtInvocation<?> keys
                        && recall(draft, call, "delete", keys.getArguments());
            case JITTER_DRAWN_ONCE -> isTtlDraw(call) && hoist(draft, call);
            case TTL_AS_OFFSET -> templateWrite && recall(draft, call, name, arguments.subList(0, 3));
            case TTL_UNIT_MISMATCH -> name.equals("toSeconds") && recall(draft, call, "toMillis", arguments);
            case NARROW_JITTER -> isTtlDraw(call) && replace(draft, arguments.get(0), "3");
            case FIXED_RETRY_DELAY -> name.equals("sleep") && replace(draft, arguments.get(0), "50");
            case UNLOCK_WITHOUT_LOCK -> name.equals("lock") && recall(draft, call, "tryLock", arguments);
            case CACHE_WITHOUT_EXPIRY ->
                name.equals("psetex") && recall(draft, call, "set", List.of(arguments.get(0), arguments.get(2)));
            case BLOCKING_KEY_SCAN -> name.equals("count") && replace(draft, arguments.get(0), "Integer.MAX_VALUE");
            case NON_ATOMIC_COUNTER -> name.equals("incr") && countByHand(draft, call);
            case UNBOUNDED_LOCAL_CACHE ->
                name.equals("maximumSize")
                        && call.getParent() instanceof CtInvocation<?> next
                        && next.getExecutable().getSimpleName().equals("build")
                        && replace(draft, call, draft.text(call.getTarget()));
        };
    }

    /** The clean code draws its TTLs with {@code nextInt} and its delays with {@code nextLong}. */
    private static boolean isTtlDraw(CtInvocation<?> call) {
        return call.getExecutable().getSimpleName().equals("nextInt");
    }

    private static boolean replace(Draft draft, CtElement element, String text) {
        draft.replace(element, text);
        return true;
    }

    private static boolean recall(Draft draft, CtInvocation<?> call, String name, List<CtExpression<?>> arguments) {
        return replace(draft, call, draft.text(call.getTarget()) + "." + name + listed(draft, arguments));
    }

    private static String listed(Draft draft, List<CtExpression<?>> arguments) {
        return arguments.stream().map(draft::text).collect(Collectors.joining(", ", "(", ")"));
    }

    private static boolean split(Draft draft, CtInvocation<?> set) {
        List<CtExpression<?>> arguments = set.getArguments();
        CtExpression<?> template = ((CtInvocation<?>) set.getTarget()).getTarget();
        String expire = listed(draft, List.of(arguments.get(0), arguments.get(2), arguments.get(3)));
        draft.replace(Draft.end(arguments.get(1)), Draft.end(set), "); " + draft.text(template) + ".expire" + expire);
        return true;
    }

    private static boolean countByHand(Draft draft, CtInvocation<?> increment) {
        String client = draft.text(increment.getTarget());
        String key = draft.text(increment.getArguments().get(0));
        return replace(
                draft,
                increment,
                "%1$s.set(%2$s, String.valueOf(Long.parseLong(%1$s.get(%2$s)) + 1))".formatted(client, key));
    }

    private static boolean hoist(Draft draft, CtInvocation<?> draw) {
        draft.addLast("private final int extra = " + draft.text(draw) + ";", draw);
        return replace(draft, draw, "extra");
    }
}
