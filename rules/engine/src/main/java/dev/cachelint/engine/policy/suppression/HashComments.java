package dev.cachelint.engine.policy.suppression;

import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the comment form in a configuration file: for its own line after a YAML value, else for the next entry. */
final class HashComments {
    private static final Pattern DIRECTIVE =
            Pattern.compile("(?m)^\\uFEFF?\\h*+(?<entry>[^#\\r\\n].*?\\h)?(?<comment>#+" + IgnoreComments.DIRECTIVE_TEXT
                    + ".*)" + "(?=(?:\\s*+#.*+)*+\\s*+(?<next>.*))");

    private HashComments() {}

    static List<Suppression> in(SourceFile file) {
        // In a properties file, a # after a value is part of that value.
        boolean trailing = !file.path().toString().endsWith(".properties");
        List<Suppression> found = new ArrayList<>();
        for (Matcher line = DIRECTIVE.matcher(file.text()); line.find(); ) {
            boolean alone = line.group("entry") == null;
            if (alone || trailing) {
                found.addAll(IgnoreComments.named(
                        file.text(), span(line, "rules"), span(line, "comment"), span(line, alone ? "next" : "entry")));
            }
        }
        return found;
    }

    private static Span span(Matcher match, String group) {
        return new Span(match.start(group), match.end(group));
    }
}
