package dev.cachelint.engine.policy.settings;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.baseline.BaselineFormatException;
import dev.cachelint.engine.policy.suppression.Suppressions;
import dev.cachelint.engine.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Decides which findings a user sees: {@code Policy.find(path).apply(findings).reported()}, each at the level that
 * {@link Settings#level} gives. Safe to share between threads.
 */
public record Policy(Settings settings, Baseline baseline) {
    /** Findings of rules that are off, or in files that are left out, are in none of the lists. */
    public record Verdict(List<Finding> reported, List<Finding> baselined, List<Finding> suppressed) {}

    /** The policy of the project that holds this file or folder. Throws {@link SettingsException}. */
    public static Policy find(Path path) {
        return load(ProjectRoot.of(path));
    }

    /** The policy of the project with this root. Throws {@link SettingsException}. */
    public static Policy load(Path root) {
        Settings settings = Settings.load(root);
        Path file = settings.root().resolve(Baseline.FILE_NAME);
        try {
            return new Policy(settings, Baseline.parse(Settings.textOf(file)));
        } catch (BaselineFormatException e) {
            throw new SettingsException(file, e.line(), String.valueOf(e.getMessage()));
        }
    }

    /** Whether findings in this file count, as far as its path tells. */
    public boolean covers(Path file) {
        return settings.includes(file) && Origin.of(settings.root(), file).isCheckedBy(settings);
    }

    /** Whether findings in this file count. It needs the file's model. */
    public boolean covers(SourceFile file) {
        return settings.includes(file.path())
                && Origin.of(settings.root(), file).isCheckedBy(settings);
    }

    /** Give all of a file's findings for a rule in one call, since the baseline counts copies. Keeps their order. */
    public Verdict apply(List<Finding> findings) {
        List<Finding> reported = new ArrayList<>();
        List<Finding> baselined = new ArrayList<>();
        List<Finding> suppressed = new ArrayList<>();
        IdentityHashMap<SourceFile, Suppressions> suppressions = new IdentityHashMap<>();
        Baseline.Allowance allowance = baseline.allowance();
        for (Finding finding : findings) {
            SourceFile file = finding.location().file();
            if (settings.level(finding.rule()) == Level.OFF || !covers(file)) {
                continue;
            }
            if (suppressions.computeIfAbsent(file, Suppressions::in).cover(finding)) {
                suppressed.add(finding);
            } else if (allowance.take(Baseline.Entry.of(settings.root(), finding))) {
                baselined.add(finding);
            } else {
                reported.add(finding);
            }
        }
        return new Verdict(List.copyOf(reported), List.copyOf(baselined), List.copyOf(suppressed));
    }
}
