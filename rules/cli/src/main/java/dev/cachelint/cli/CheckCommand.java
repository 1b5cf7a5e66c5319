package dev.cachelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.report.Format;
import dev.cachelint.scanner.report.TextReport;
import java.io.PrintWriter;
import java.nio.file.Path;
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

@Command(name = "check", description = "Report findings.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private Sources sources = new Sources();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json, sarif, github or html.")
    private Format format = Format.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the report here, and print the findings as text.")
    private @Nullable Path output;

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "error, warning or never. Default: that of the settings, else error.")
    private @Nullable FailOn failOn;

    CheckCommand() {}

    /** With no options. */
    CheckCommand(List<String> paths) {
        sources = new Sources(paths.stream().map(Path::of).toList());
    }

    @Override
    public Integer call() {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        return run(command.getOut(), command.getErr());
    }

    int run(PrintWriter out, PrintWriter err) {
        if (output != null && output.toString().endsWith(".java")) {
            throw new CannotRun("--output would overwrite the source file " + output);
        }
        Report found = sources.each(err, Target::check).stream().reduce(Report.EMPTY, Report::plus);
        Report report = failOn == null ? found : found.failingOn(failOn);
        Path base = Sources.currentFolder();
        if (output != null) {
            save(format.render(report, base), output);
        }
        if (output != null || format == Format.TEXT) {
            out.print(new TextReport(base, Terminal.wantsColour()).render(report));
        } else {
            out.print(format.render(report, base));
            if (format != Format.GITHUB) {
                Main.printErrors(report.notices(), err);
            }
        }
        return ExitStatus.of(report);
    }

    static void save(String report, Path file) {
        OutputFile.write(file, report.getBytes(UTF_8));
    }
}
