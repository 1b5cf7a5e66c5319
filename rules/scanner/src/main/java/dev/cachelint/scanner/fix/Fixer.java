package dev.cachelint.scanner.fix;

import dev.cachelint.scanner.Target;
import java.util.List;

/**
 * Fixes the findings under a target's paths, in rounds, until none is left that it may fix. Suppressed findings are
 * never fixed.
 *
 * @param review whether to make the fixes that need review too
 * @param baselined whether to fix the findings in the baseline too
 * @param addsDependency whether to add the runtime library to the modules that lack it, and use it in their fixes
 */
public record Fixer(boolean review, boolean baselined, boolean addsDependency) {
    public static final Fixer SAFE = new Fixer(false, false);

    public Fixer(boolean review, boolean baselined) {
        this(review, baselined, false);
    }

    public Fixer addingDependency(boolean adding) {
        return new Fixer(review, baselined, adding);
    }

    /** Replaces the files. One that cannot be replaced safely stays as it is, and its fixes count as skipped. */
    public FixOutcome apply(Target target) {
        Rounds rounds = new Rounds(this, target);
        rounds.forEachChange(FileChange::save);
        return rounds.outcome(true);
    }

    /** What {@link #apply} would do. Writes nothing. */
    public FixOutcome dryRun(Target target) {
        Rounds rounds = new Rounds(this, target);
        rounds.forEachChange(FileChange::verify);
        return rounds.outcome(false);
    }

    /** The fixed texts, with no regard to what is on disk: for an editor's unsaved files. */
    public List<FileChange> changes(Target target) {
        return new Rounds(this, target).changes();
    }
}
