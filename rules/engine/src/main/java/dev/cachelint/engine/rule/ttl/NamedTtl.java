package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.knowledge.Units;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Annotation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** FixedTtl where a cache's name ends in its TTL, as in {@code @Cacheable("goods#300")}, for a manager that reads it. */
public record NamedTtl(Facts facts) implements Rule {
    private static final Pattern SUFFIX = Pattern.compile("([^#]+)#0*([1-9]\\d*)(ms|[smhd]|)(?:#.*)?");
    private static final List<String> ANNOTATIONS = TypeGroup.NAMED_CACHE.simpleNames();

    @Override
    public boolean startsFrom(SourceFile file) {
        return file.vocabulary().mentionsAny(ANNOTATIONS);
    }

    @Override
    public void check(Method method, Findings findings) {
        Annotation annotation =
                TypeGroup.NAMED_CACHE.on(method.declaration().modifiers()).orElse(null);
        for (String member : annotation == null ? List.<String>of() : List.of("value", "cacheNames")) {
            Value given =
                    facts.amounts().attributes().value(method.owner(), Objects.requireNonNull(annotation), member);
            for (Value name : given instanceof Value.Items items
                    ? items.items()
                    : Stream.ofNullable(given).toList()) {
                Matcher suffix = SUFFIX.matcher(facts.keys().of(name).pattern());
                if (suffix.matches() && !isSpreadByManager()) {
                    report(suffix, new Location(method.file(), annotation.span()), method, findings);
                }
            }
        }
    }

    /** The code that reads the suffix is not known, so any manager that draws may be it. */
    private boolean isSpreadByManager() {
        return !new SpreadingWriters(facts).filesWithWriter().isEmpty()
                || facts.resolver()
                        .revisions()
                        .watch(() -> facts.operations().all().stream()
                                .anyMatch(operation -> operation.effect() == Effect.CACHE_TTL
                                        && operation.ttl() != null
                                        && !operation.ttl().draws().isEmpty()));
    }

    private void report(Matcher suffix, Location where, Method method, Findings findings) {
        double unit =
                Map.of("ms", 1.0, "s", 1e3, "m", 6e4, "h", 36e5, "d", 864e5).getOrDefault(suffix.group(3), Double.NaN);
        double millis = Double.parseDouble(suffix.group(2)) * unit;
        Verdict verdict = facts.verdicts().ofAnnotated(List.of(suffix.group(1)), method);
        findings.declare(where, suffix.group(1), millis, verdict);
        if (verdict.isCache()) {
            findings.report(
                    method.parameters().isEmpty() ? RuleId.FIXED_SINGLE_KEY_TTL : RuleId.FIXED_TTL,
                    where,
                    method,
                    "Every entry of `" + suffix.group(1) + "` gets "
                            + (Double.isNaN(millis)
                                    ? "the TTL of " + suffix.group(2) + " that its name ends in"
                                    : Units.format(millis))
                            + ". "
                            + FixedTtl.TOGETHER,
                    "Build the cache manager on JitteredCacheWriter, or have it draw from Ttl.atMost(duration) where it reads the name.",
                    List.of());
        }
    }
}
