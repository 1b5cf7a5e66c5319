package dev.cachelint.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;

/** A finished run of a build or a command. Findings are written as {@code File.java:line Rule}. */
public record Build(int status, String log) {
    private static final Pattern OURS = Pattern.compile("(\\w+\\.java):(\\d+):\\d+: (?:error|warning) (\\w+):");
    private static final Pattern JAVAC = Pattern.compile("(\\w+\\.java):\\[?(\\d+)(?:,\\d+]|: \\w+:) \\[(\\w+)]");

    public Build passes(String... phrases) {
        assertThat(status).as(log).isZero();
        return says(phrases);
    }

    public Build fails(String... phrases) {
        assertThat(status).as(log).isEqualTo(1);
        return says(phrases);
    }

    private Build says(String... phrases) {
        List.of(phrases).forEach(phrase -> assertThat(log).contains(phrase));
        return this;
    }

    /** Each of them once, and no other. */
    public Build finds(List<String> expected) {
        assertThat(findings(OURS)).as(log).containsExactlyInAnyOrderElementsOf(expected);
        return this;
    }

    /** Builds print a compiler's errors twice. */
    public void compilerFinds(List<String> expected) {
        assertThat(findings(JAVAC).stream().distinct()).as(log).containsExactlyInAnyOrderElementsOf(expected);
    }

    private List<String> findings(Pattern format) {
        return format.matcher(log)
                .results()
                .map(match -> match.group(1) + ":" + match.group(2) + " " + match.group(3))
                .toList();
    }
}
