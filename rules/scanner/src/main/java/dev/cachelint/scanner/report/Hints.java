package dev.cachelint.scanner.report;

/** How a user of one tool spells the commands and options that messages point to. */
public record Hints(
        String failOnWarning,
        String fix,
        String review,
        String baselined,
        String addDependency,
        String baseline,
        String prune) {
    public static final Hints COMMAND_LINE = new Hints(
            "--fail-on warning",
            "cache-lint fix",
            "--review",
            "--baselined",
            "--add-dependency",
            "cache-lint baseline",
            "cache-lint baseline --prune");
}
