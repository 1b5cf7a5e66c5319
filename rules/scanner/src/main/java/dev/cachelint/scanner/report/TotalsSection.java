package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Level;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.Report;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables that open the page: how much there is, where, and how much of it a command can mend. */
final class TotalsSection {
    private final Report report;
    private final Path base;
    private final Html html;

    TotalsSection(Report report, Path base, Html html) {
        this.report = report;
        this.base = base;
        this.html = html;
    }

    void add() {
        if (report.diagnostics().isEmpty() && report.baselined().isEmpty()) {
            return;
        }
        html.add("<h2 id=\"totals\">Totals</h2><div class=\"totals\">\n");
        table("Rule", diagnostic -> diagnostic.finding().rule().id());
        table("Module", diagnostic -> Wording.path(base, diagnostic.module()));
        table("Kind of fix", diagnostic -> FixKind.of(diagnostic).title);
        html.add("</div>\n");
    }

    private void table(String heading, Function<Diagnostic, String> group) {
        html.add("<table><tr><th>?<th>Errors<th>Warnings<th>In the baseline<th>All\n", heading);
        Map<String, Long> sizes = Stream.concat(report.diagnostics().stream(), report.baselined().stream())
                .collect(Collectors.groupingBy(group, TreeMap::new, Collectors.counting()));
        sizes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .forEach(name ->
                        row("<tr>", name, diagnostic -> group.apply(diagnostic).equals(name)));
        row("<tr class=\"sum\">", "All", diagnostic -> true);
        html.add("</table>\n");
    }

    private void row(String start, String name, Predicate<Diagnostic> member) {
        List<Diagnostic> found = report.diagnostics().stream().filter(member).toList();
        long errors = found.stream().filter(each -> each.level() == Level.ERROR).count();
        long accepted = report.baselined().stream().filter(member).count();
        html.add(start)
                .add(
                        "<td>?<td>?<td>?<td>?<td>?\n",
                        name,
                        errors,
                        found.size() - errors,
                        accepted,
                        found.size() + accepted);
    }
}
