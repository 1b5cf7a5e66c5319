package dev.cachelint.engine.policy.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.policy.baseline.Allowance;
import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.baseline.BaselineFormatException;
import dev.cachelint.engine.policy.suppression.Suppressions;
import dev.cachelint.engine.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Decides which findings a user sees. Safe to share between threads. */
public record Policy(Settings settings, Baseline baseline) {
    /** Findings of rules that are off, or in files that are left out, are in none of the lists. */
    public record Ruling(List<Finding> reported, List<Finding> baselined, List<Finding> suppressed) {}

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

    /** The baseline's entries, for findings whose files are read from disk. */
    public Allowance allowance() {
        return new Allowance(baseline, entry -> entry.fileBelow(settings.root()).flatMap(this::textOnDisk));
    }

    /** As {@link Allowance.OldFiles} gives it. */
    public Optional<String> textOnDisk(Path file) {
        try {
            return Optional.of(
                    Files.notExists(file)
                            ? ""
                            : new String(
                                    Files.readAllBytes(file),
                                    settings.encoding().orElse(UTF_8)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Give all of a file's findings in one call, and the calls of one run the same allowance. Keeps their order. */
    public Ruling apply(List<Finding> findings, Allowance allowance) {
        List<Finding> open = new ArrayList<>();
        List<Finding> suppressed = new ArrayList<>();
        IdentityHashMap<SourceFile, Suppressions> suppressions = new IdentityHashMap<>();
        for (Finding finding : findings) {
            SourceFile file = finding.location().file();
            if (settings.level(finding.rule()) != Level.OFF && covers(file)) {
                (suppressions.computeIfAbsent(file, Suppressions::in).cover(finding) ? suppressed : open).add(finding);
            }
        }
        BitSet excused =
                baseline.entries().isEmpty() ? new BitSet() : allowance.take(entries(open), entries(suppressed));
        List<Finding> reported = new ArrayList<>();
        List<Finding> baselined = new ArrayList<>();
        for (int i = 0; i < open.size(); i++) {
            (excused.get(i) ? baselined : reported).add(open.get(i));
        }
        return new Ruling(List.copyOf(reported), List.copyOf(baselined), List.copyOf(suppressed));
    }

    public List<Baseline.Entry> entries(List<Finding> findings) {
        return findings.stream()
                .map(finding -> Baseline.Entry.of(settings.root(), finding))
                .toList();
    }
}
