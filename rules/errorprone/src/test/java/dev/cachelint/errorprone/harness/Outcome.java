package dev.cachelint.errorprone.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.RuleId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** javac's exit status, and what it printed. */
public record Outcome(Workspace workspace, int status, String output) {
    private static final Pattern FINDING = Pattern.compile("(.+\\.java):(\\d+): (?:error|warning): \\[(\\w+)\\] .*");
    private static final Pattern TROUBLE = Pattern.compile("(.*: )?error: .*|.*\\[cache-lint\\].*");

    /** The findings of our rules. It fails the test if anything else went wrong. */
    public List<Hit> hits() {
        List<Hit> hits = new ArrayList<>();
        for (String line : output.lines().toList()) {
            Matcher finding = FINDING.matcher(line);
            if (finding.matches() && RuleId.named(finding.group(3)).isPresent()) {
                String path = workspace.relative(Path.of(finding.group(1)));
                hits.add(new Hit(path, Integer.parseInt(finding.group(2)), finding.group(3)));
            } else {
                assertThat(line).as(output).doesNotMatch(TROUBLE);
            }
        }
        assertThat(status).as(output).isBetween(0, hits.isEmpty() ? 0 : 1);
        return hits;
    }

    public Outcome assertPasses() {
        assertThat(status).as(output).isZero();
        return this;
    }
}
