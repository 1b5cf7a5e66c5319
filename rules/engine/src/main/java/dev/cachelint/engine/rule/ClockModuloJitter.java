package dev.cachelint.engine.rule;

import dev.cachelint.engine.amount.Arithmetic;
import dev.cachelint.engine.amount.Draw;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.flow.Place;
import dev.cachelint.engine.flow.Trace;
import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.model.Operator;
import dev.cachelint.engine.model.Words;
import dev.cachelint.engine.program.Method;
import dev.cachelint.engine.source.Vocabulary;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A clock's remainder that stands in for a random number. */
record ClockModuloJitter(Facts facts) implements Rule {
    private static final Set<String> SPREAD_WORDS =
            Set.of("jitter", "offset", "ttl", "expire", "expiry", "expires", "expiration");
    private static final Set<String> SLOT_WORDS = Set.of("slot", "bucket", "window", "shard", "index");

    @Override
    public void check(Method method, Findings findings) {
        for (Spread spread : Spread.in(method, facts)) {
            if (spread.draw().kind() == Draw.Kind.CLOCK) {
                report(spread.draw(), List.of(spread.use()), findings);
            }
        }
        if (!method.file().vocabulary().mentionsAny(List.of(Vocabulary.REMAINDER, "floorMod"))) {
            return;
        }
        Trace trace = facts.resolver().trace(method);
        named(method.name(), trace.result(), method, findings);
        for (Trace.Store store : trace.stores()) {
            named(store.name(), store.value(), method, findings);
        }
    }

    private void named(String name, Value value, Method method, Findings findings) {
        if (!Words.hasAny(name, SPREAD_WORDS) || Words.hasAny(name, SLOT_WORDS)) {
            return;
        }
        for (Draw draw : facts.amounts().of(value).draws()) {
            if (draw.kind() == Draw.Kind.CLOCK
                    && isMadeFor(method, draw.place().method())
                    && !isBucketing(draw.place())) {
                report(draw, List.of(), findings);
            }
        }
    }

    /** A name speaks for its method's own remainders, and for those of the class's private helpers. */
    private static boolean isMadeFor(Method user, Method maker) {
        return maker.equals(user)
                || (maker.isPrivate() && maker.owner().equals(user.owner()) && !Words.hasAny(maker.name(), SLOT_WORDS));
    }

    /** Whether the remainder rounds a time down, or picks a slot, here or in a caller in its class. */
    private boolean isBucketing(Place remainder) {
        Arithmetic arithmetic = facts.amounts().arithmetic();
        Predicate<Value> isIt = value -> facts.amounts().of(value).draws().stream()
                .anyMatch(draw -> draw.place().equals(remainder));
        for (Method method : remainder.method().owner().code()) {
            if (!method.equals(remainder.method())
                    && !method.mentions(remainder.method().name())) {
                continue;
            }
            Trace trace = facts.resolver().trace(method);
            if (trace.arithmetic().stream()
                            .anyMatch(sum -> sum.operator() == Operator.MINUS
                                    && isIt.test(sum.right())
                                    && arithmetic.aligns(sum))
                    || trace.indexes().stream().anyMatch(isIt)
                    || trace.calls().stream().anyMatch(call -> picksSlot(call, isIt))
                    || trace.arithmetic().stream()
                            .anyMatch(sum -> sum.place().equals(remainder)
                                    && Set.of("length", "size").contains(Values.nameOf(Values.bare(sum.right()))))) {
                return true;
            }
        }
        return false;
    }

    private static boolean picksSlot(Value.Call call, Predicate<Value> isRemainder) {
        return Set.of("get", "setBit", "getBit", "setbit", "getbit", "charAt", "skip", "subList", "incrementAndGet")
                        .contains(call.name())
                && call.arguments().stream().anyMatch(isRemainder);
    }

    private static void report(Draw draw, List<Finding.Related> related, Findings findings) {
        findings.report(
                RuleId.CLOCK_MODULO_JITTER,
                draw.place(),
                "This remainder of a clock reading is not random. Whatever runs at the same moment gets the same number, and so stays together.",
                "Use ThreadLocalRandom.current().nextLong(n). For a TTL use Ttl.atLeast(base, spread), and for a retry Backoff.exponential().",
                related,
                new Fault.ClockRemainder(draw.place()));
    }
}
