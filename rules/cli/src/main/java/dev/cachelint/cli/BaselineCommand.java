package dev.cachelint.cli;

import dev.cachelint.scanner.BaselineChange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.report.TextReport;
import dev.cachelint.scanner.report.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "baseline", description = "Accept today's findings, so that only new ones fail.")
final class BaselineCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private Sources sources = new Sources();

    @Option(names = "--prune", description = "Only drop entries that match nothing; accept no new finding.")
    private boolean prune;

    @Override
    public Integer call() {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        List<BaselineChange> changes = sources.each(
                command.getErr(),
                target -> prune
                        ? target.project().pruneBaseline(target.paths())
                        : target.project().acceptFindings(target.paths()));
        List<Notice> gaps =
                changes.stream().flatMap(change -> change.gaps().stream()).toList();
        if (!gaps.isEmpty()) {
            TextReport text = new TextReport(Sources.currentFolder(), false);
            gaps.forEach(gap -> command.getErr().println(text.describe(gap)));
            throw new CannotRun("the baseline is unchanged; mend or exclude these files first");
        }
        for (BaselineChange change : changes) {
            try {
                change.save();
            } catch (IOException e) {
                throw new CannotRun("cannot write " + change.file(), e);
            }
            command.getOut().println(describe(change));
        }
        return ExitStatus.CLEAN;
    }

    private static String describe(BaselineChange change) {
        String file = Wording.path(Sources.currentFolder(), change.file());
        if (!Files.exists(change.file())) {
            return "Nothing to record, so " + file + " was not written.";
        }
        return file + " holds " + Wording.count(change.after().entries().size(), "finding") + ": "
                + change.added().size() + " added, " + change.removed().size() + " removed.";
    }
}
