package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.bugpatterns.BugChecker;
import dev.cachelint.engine.finding.RuleId;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChecksTest {
    @Test
    void serviceLoadingFindsOneCheckForEachRuleWithItsLevelAndSummary() {
        assertThat(ServiceLoader.load(BugChecker.class))
                .filteredOn(RuleCheck.class::isInstance)
                .map(check -> check.canonicalName() + " " + check.defaultSeverity() + " " + check.message())
                .containsExactlyElementsOf(Stream.of(RuleId.values())
                        .map(rule -> rule.id() + " " + rule.defaultLevel() + " " + rule.summary())
                        .toList());
    }
}
