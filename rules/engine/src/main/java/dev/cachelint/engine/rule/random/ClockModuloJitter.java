package dev.cachelint.engine.rule.random;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A clock's remainder that stands in for a random number. */
public final class ClockModuloJitter implements Rule {
    private static final Set<String> SIZES = Set.of("length", "size");
    private static final Set<String> PICKING =
            Set.of("get", "setBit", "getBit", "setbit", "getbit", "charAt", "skip", "subList", "incrementAndGet");
    private static final Set<String> SPREAD_WORDS =
            Set.of("jitter", "offset", "ttl", "expire", "expiry", "expires", "expiration");
    private static final Set<String> SLOT_WORDS = Set.of("slot", "bucket", "window", "shard", "index");

    private final Facts facts;
    private final Map<SourceType, Set<Place>> bucketing = new HashMap<>();

    public ClockModuloJitter(Facts facts) {
        this.facts = facts;
    }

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

    private boolean isBucketing(Place remainder) {
        return bucketing
                .computeIfAbsent(remainder.method().owner(), this::findBucketing)
                .contains(remainder);
    }

    /** The remainders that a class uses to round a time down, or to pick a slot. */
    private Set<Place> findBucketing(SourceType type) {
        List<Value> uses = new ArrayList<>();
        for (Method method : type.code()) {
            Trace trace = facts.resolver().trace(method);
            uses.addAll(trace.indexes());
            for (Value.Arithmetic sum : trace.arithmetic()) {
                if (facts.amounts().arithmetic().aligns(sum)) {
                    uses.add(sum.right());
                } else if (sum.operator() == Operator.REMAINDER
                        && SIZES.contains(Values.nameOf(Values.bare(sum.right())))) {
                    uses.add(sum);
                }
            }
            trace.calls().stream()
                    .filter(call -> PICKING.contains(call.name()))
                    .forEach(call -> uses.addAll(call.arguments()));
        }
        return uses.stream()
                .flatMap(use -> facts.amounts().of(use).draws().stream())
                .map(Draw::place)
                .collect(Collectors.toSet());
    }

    private static void report(Draw draw, List<Finding.Related> related, Findings findings) {
        findings.report(
                RuleId.CLOCK_MODULO_JITTER,
                draw.place(),
                "This remainder of a clock reading is not random. Whatever runs at the same moment gets the same number, and so stays together.",
                "Use ThreadLocalRandom.current().nextLong(n). For a TTL use Ttl.atLeast(base, spread), and for a retry Backoff.exponential().",
                related,
                context -> new ClockFix(context).of(draw.place()));
    }
}
