package dev.cachelint.cli;

import dev.cachelint.scanner.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "wrappers", description = "Print the project's wrappers as lines for cache-lint.properties.")
final class WrappersCommand implements Callable<Integer> {
    private static final Pattern TYPE_AND_METHOD = Pattern.compile("([\\w$]+\\.[\\w$]+)\\s*\\(");

    private record Found(List<String> rows, Report report) {}

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private Sources sources = new Sources();

    @Override
    public Integer call() {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        List<Found> projects = sources.each(
                command.getErr(),
                target -> new Found(
                        target.project().analysis().wrappers(),
                        target.project().check(List.of(target.project().root()))));
        List<String> rows = projects.stream()
                .flatMap(found -> found.rows().stream())
                .distinct()
                .toList();
        lines(rows).forEach(command.getOut()::println);
        if (rows.isEmpty()) {
            command.getErr().println("No wrappers found.");
        }
        Report report = projects.stream().map(Found::report).reduce(Report.EMPTY, Report::plus);
        Main.printErrors(report.notices(), command.getErr());
        return report.isComplete() ? ExitStatus.CLEAN : ExitStatus.TROUBLE;
    }

    /** Labels must differ, so overloads are numbered. */
    static List<String> lines(List<String> rows) {
        Map<String, Integer> uses = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (String row : rows) {
            Matcher name = TYPE_AND_METHOD.matcher(row);
            String label = name.find() ? name.group(1) : "row";
            int use = uses.merge(label, 1, Integer::sum);
            lines.add("wrapper." + label + (use == 1 ? "" : "." + use) + " = " + row);
        }
        return lines;
    }
}
