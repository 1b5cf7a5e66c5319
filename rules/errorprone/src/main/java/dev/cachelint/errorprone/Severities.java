package dev.cachelint.errorprone;

import com.google.errorprone.BugPattern.SeverityLevel;
import com.google.errorprone.ErrorProneOptions;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.engine.policy.settings.Settings;
import java.util.Map;
import java.util.Optional;

/** Weighs the settings file against Error Prone's options, which are nearer to the build and so win. */
record Severities(Settings settings, ErrorProneOptions options) {
    /** Empty where an {@code -Xep} option names the rule's level. */
    Optional<SeverityLevel> of(RuleId rule) {
        Map<String, ErrorProneOptions.Severity> given = options.getSeverityMap();
        ErrorProneOptions.Severity named = given.getOrDefault(rule.id(), given.get(Checks.ALL));
        if (named != null && named != ErrorProneOptions.Severity.DEFAULT) {
            return Optional.empty();
        }
        boolean fails = settings.failOn() == FailOn.WARNING
                || (settings.failOn() == FailOn.ERROR && settings.level(rule) == Level.ERROR);
        return Optional.of(fails && !options.isDropErrorsToWarnings() ? SeverityLevel.ERROR : SeverityLevel.WARNING);
    }

    boolean hides(RuleId rule) {
        return options.isDisableAllWarnings() && of(rule).equals(Optional.of(SeverityLevel.WARNING));
    }
}
