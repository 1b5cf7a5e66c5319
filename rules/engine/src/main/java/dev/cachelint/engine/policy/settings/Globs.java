package dev.cachelint.engine.policy.settings;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** Patterns for paths below the root. One that matches a folder matches all that is in it. */
record Globs(List<PathMatcher> matchers) {
    static final Globs NONE = new Globs(List.of());

    private static final String OUTSIDE_BRACES = "(?![^{]*})";

    static Globs parse(String list) {
        List<PathMatcher> matchers = new ArrayList<>();
        for (String item : list.split("," + OUTSIDE_BRACES, -1)) {
            String glob = item.strip().replaceAll("^\\.?/|/$", "");
            if (glob.matches(".*[\";].*|'.*")) {
                throw new IllegalArgumentException("write patterns without quotes and with commas between: " + glob);
            }
            if (!glob.isEmpty()) {
                matchers.add(matcher(glob));
            }
        }
        return new Globs(List.copyOf(matchers));
    }

    private static PathMatcher matcher(String glob) {
        try {
            // As in Maven and Git, and unlike in the JDK, **/ also stands for no folder.
            return FileSystems.getDefault()
                    .getPathMatcher("glob:" + glob.replaceAll("\\*\\*/" + OUTSIDE_BRACES, "{**/,}"));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("bad pattern '" + glob + "': " + e.getDescription(), e);
        }
    }

    boolean isEmpty() {
        return matchers.isEmpty();
    }

    boolean match(Path relative) {
        for (PathMatcher matcher : matchers) {
            for (Path path = relative; path != null; path = path.getParent()) {
                if (matcher.matches(path)) {
                    return true;
                }
            }
        }
        return false;
    }
}
