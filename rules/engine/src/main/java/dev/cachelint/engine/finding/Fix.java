package dev.cachelint.engine.finding;

import dev.cachelint.engine.syntax.Span;
import java.util.List;
import java.util.stream.Stream;

/**
 * Edits of the finding's file, to be applied all or not at all.
 *
 * @param reviewReasons why a person must look first; none for a safe fix
 * @param edits in order and not overlapping
 * @param imports canonical names of types to import, apart from the edits so that two fixes can share one
 * @param lacksRuntime whether it calls the runtime library in a module that is not known to have it
 */
public record Fix(
        String title, List<String> reviewReasons, List<Edit> edits, List<String> imports, boolean lacksRuntime) {
    public record Edit(Span span, String replacement) {
        /** Whether it changes the other span, or the text right beside it. */
        public boolean touches(Span other) {
            return span.start() <= other.end() && other.start() <= span.end();
        }
    }

    public Fix forReview(String reason) {
        return new Fix(
                title, Stream.concat(reviewReasons.stream(), Stream.of(reason)).toList(), edits, imports, lacksRuntime);
    }

    public boolean isSafe() {
        return reviewReasons.isEmpty();
    }
}
