package dev.cachelint.scanner.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.finding.RuleId;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** A rule's page of the manual. */
public record RulePage(RuleId rule, String markdown) {
    public static RulePage of(RuleId rule) {
        try (InputStream page = Objects.requireNonNull(RulePage.class.getResourceAsStream(rule.id() + ".md"))) {
            return new RulePage(rule, new String(page.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a terminal: code is indented, and headings lose their marks. */
    public String plainText() {
        StringBuilder text = new StringBuilder();
        boolean inCode = false;
        for (String line : markdown.lines().toList()) {
            if (line.startsWith("```")) {
                inCode = !inCode;
            } else if (inCode) {
                text.append(("    " + line).stripTrailing()).append('\n');
            } else if (line.startsWith("#")) {
                String heading = line.replaceFirst("^#+ ", "");
                text.append(heading)
                        .append('\n')
                        .append((line.startsWith("##") ? "-" : "=").repeat(heading.length()))
                        .append('\n');
            } else {
                text.append(line).append('\n');
            }
        }
        return text.toString();
    }
}
