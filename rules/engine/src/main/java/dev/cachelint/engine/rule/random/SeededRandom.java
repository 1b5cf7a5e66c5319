package dev.cachelint.engine.rule.random;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.random.RandomSeeds;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;

/** A generator with a constant seed, or with a clock's or a configured one where its draws spread TTLs or retries. */
public record SeededRandom(Facts facts) implements Rule {
    private static final String REMEDY =
            "Drop the seed, or use ThreadLocalRandom.current(). For a TTL use Ttl.atMost(duration), and for a retry Backoff.exponential().";

    @Override
    public boolean startsFrom(SourceFile file) {
        return RandomSeeds.mayBeIn(file);
    }

    @Override
    public void check(Method method, Findings findings) {
        for (Spread spread : Spread.in(method, facts)) {
            facts.seeds().faultySeedOf(spread.draw()).ifPresent(seed -> report(seed, List.of(spread.use()), findings));
        }
        for (RandomSeeds.Seed seed : facts.seeds().seedsIn(method)) {
            if (seed.source() == RandomSeeds.Source.CONSTANT) {
                report(seed, List.of(), findings);
            }
        }
    }

    private void report(RandomSeeds.Seed seed, List<Finding.Related> related, Findings findings) {
        String message = switch (seed.source()) {
            case CLOCK ->
                "The seed is a clock reading, so generators made at the same moment draw the same numbers, and what they should spread stays together.";
            case CONSTANT ->
                "The seed is the constant " + written(seed)
                        + ", so every node, after every restart, draws the same numbers.";
            default ->
                "Every node is given the same seed, so all draw the same numbers, and what they should spread stays together.";
        };
        findings.report(
                RuleId.SEEDED_RANDOM, seed.place(), message, REMEDY, related, context -> new SeedFix(context).of(seed));
    }

    private String written(RandomSeeds.Seed seed) {
        return facts.resolver().core(seed.value()) instanceof Value.Constant constant
                ? String.valueOf(constant.value())
                : "that is written here";
    }
}
