package dev.cachelint.cli;

import dev.cachelint.scanner.BaselineChange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.report.TextReport;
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
        List<BaselineChange> changes = sources.each(command.getErr(), target -> target.baselineChange(prune));
        List<Notice> gaps =
                changes.stream().flatMap(change -> change.gaps().stream()).toList();
        if (!gaps.isEmpty()) {
            TextReport text = new TextReport(Sources.currentFolder(), false);
            gaps.forEach(gap -> command.getErr().println(text.describe(gap)));
            throw new CannotRun("the baseline is unchanged; mend or exclude these files first");
        }
        changes.forEach(change -> command.getOut().println(OutputFile.save(change, Sources.currentFolder())));
        return ExitStatus.CLEAN;
    }
}
