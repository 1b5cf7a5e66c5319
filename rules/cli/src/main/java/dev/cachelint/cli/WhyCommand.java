package dev.cachelint.cli;

import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.report.VerdictText;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "why", description = "Print the verdict on a TTL, cache or deadline, and the evidence for it.")
final class WhyCommand implements Callable<Integer> {
    private static final Pattern POSITION = Pattern.compile("(.+?):(\\d{1,9})(?::\\d+)?:?");

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "FILE:LINE", description = "Where the TTL is set, as a report prints it.")
    private String position = "";

    @Override
    public Integer call() {
        Matcher given = POSITION.matcher(position);
        if (!given.matches()) {
            throw new CannotRun("expected FILE:LINE, such as src/main/java/Shop.java:42, but got " + position);
        }
        Path file = Path.of(given.group(1));
        int line = Integer.parseInt(given.group(2));
        if (!Files.isRegularFile(file)) {
            throw new CannotRun(file + " is no file");
        }
        Target target = Target.open(List.of(file), reader -> {}).get(0);
        Report report = target.project().check(List.of(target.project().root()));
        List<TtlEntry> inFile = report.inventory().stream()
                .filter(entry -> entry.path().stream().anyMatch(step -> isIn(step, file)))
                .toList();
        List<TtlEntry> here = inFile.stream()
                .filter(entry -> entry.path().stream()
                        .anyMatch(step -> isIn(step, file)
                                && LineRange.of(step).line() <= line
                                && line <= LineRange.of(step).endLine()))
                .toList();
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        Main.printErrors(report.notices(), spec.commandLine().getErr());
        if (here.isEmpty()) {
            String lines = inFile.stream()
                    .flatMap(entry -> entry.path().stream())
                    .filter(step -> isIn(step, file))
                    .map(step -> LineRange.of(step).line())
                    .distinct()
                    .sorted()
                    .map(String::valueOf)
                    .collect(Collectors.joining(", "));
            throw new CannotRun("no TTL is chosen at " + file + ":" + line
                    + (lines.isEmpty()
                            ? ", nor anywhere in this file, as far as it is checked"
                            : "; in this file, try line " + lines));
        }
        here.forEach(entry ->
                out.println(new VerdictText(Sources.currentFolder()).of(entry) + "  " + outcome(entry, report)));
        return report.isComplete() ? ExitStatus.CLEAN : ExitStatus.TROUBLE;
    }

    private static boolean isIn(Location location, Path file) {
        try {
            return location.file().path().endsWith(file.getFileName())
                    && Files.isSameFile(location.file().path(), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String outcome(TtlEntry entry, Report report) {
        String reported = rules(report.diagnostics(), entry);
        String baselined = rules(report.baselined(), entry);
        return !reported.isEmpty()
                ? "Reported here: " + reported
                : !baselined.isEmpty() ? "In the baseline: " + baselined : "Nothing is reported here";
    }

    private static String rules(List<Diagnostic> diagnostics, TtlEntry entry) {
        return diagnostics.stream()
                .map(Diagnostic::finding)
                .filter(finding -> finding.location().equals(entry.location()))
                .map(finding -> finding.rule().id())
                .collect(Collectors.joining(", "));
    }
}
