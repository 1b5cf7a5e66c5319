package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.spring.CacheMethod;
import dev.cachelint.engine.analysis.spring.FrameworkTtl;
import dev.cachelint.engine.analysis.spring.FrameworkTtls;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.DurationText;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.Units;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.List;

/** FixedTtl where a configuration file holds the TTL, and a framework applies it with no Java in between. */
public record ConfiguredTtl(Facts facts) implements Rule {
    @Override
    public boolean startsFrom(SourceFile file) {
        return FrameworkTtls.mayEnable(file);
    }

    @Override
    public void check(SourceType type, Findings findings) {
        for (FrameworkTtl ttl : FrameworkTtls.enabledBy(type, facts.resolver())) {
            List<CacheMethod> caches = new ArrayList<>();
            for (CacheMethod use : ttl.served()) {
                Verdict verdict = facts.verdicts().ofAnnotated(List.of(use.cache()), use.method());
                findings.declare(ttl.location(), use.cache(), ttl.millis().orElse(Double.NaN), verdict);
                if (verdict.isCache()) {
                    caches.add(use);
                }
            }
            if (!caches.isEmpty()) {
                report(ttl, caches, findings);
            }
        }
    }

    private void report(FrameworkTtl ttl, List<CacheMethod> caches, Findings findings) {
        boolean local =
                ttl.property() == KnownProperty.CAFFEINE_SPEC || ttl.property() == KnownProperty.JETCACHE_LOCAL_TTL;
        List<String> names = caches.stream()
                .map(CacheMethod::cache)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        findings.report(
                local
                        ? RuleId.FIXED_LOCAL_TTL
                        : caches.stream().anyMatch(CacheMethod::hasManyKeys)
                                ? RuleId.FIXED_TTL
                                : RuleId.FIXED_SINGLE_KEY_TTL,
                ttl.location(),
                String.join(".", ttl.value().name()),
                "Every entry of " + Phrases.caches(names) + " gets "
                        + ttl.millis().map(Units::format).orElse("the same configured TTL")
                        + ". Entries loaded together expire together, and reload at once.",
                Phrases.setting(
                        ttl.property(),
                        names,
                        ttl.millis().map(DurationText::of).orElse("TTL")),
                List.of(new Finding.Related(
                        caches.get(0).location(),
                        "it applies to " + caches.get(0).method())));
    }
}
