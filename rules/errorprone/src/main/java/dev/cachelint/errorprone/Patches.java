package dev.cachelint.errorprone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.fixes.SuggestedFix;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Chooses the fixes of one file to offer. Patch mode applies all that it is given, and checks nothing. */
final class Patches {
    private final SourceFile file;
    private final boolean review;
    private final List<Span> taken = new ArrayList<>();

    Patches(SourceFile file, boolean review) {
        this.file = file;
        this.review = review;
    }

    /** Whether to offer a fix beside those accepted so far. Of one that overlaps, patch mode would apply a part. */
    boolean accept(Fix fix) {
        List<Span> spans = fix.edits().stream().map(Fix.Edit::span).toList();
        boolean accepted = (review || fix.isSafe()) && spans.stream().noneMatch(this::isTaken) && isUtf8();
        if (accepted) {
            taken.addAll(spans);
        }
        return accepted;
    }

    private boolean isTaken(Span span) {
        return taken.stream().anyMatch(other -> span.start() <= other.end() && other.start() <= span.end());
    }

    /** Patch mode reads and writes UTF-8 whatever the compiler's encoding, which would ruin any other file. */
    private boolean isUtf8() {
        try {
            return Arrays.equals(Files.readAllBytes(file.path()), file.text().getBytes(UTF_8));
        } catch (IOException e) {
            return false;
        }
    }

    static SuggestedFix suggest(Fix fix) {
        SuggestedFix.Builder suggestion = SuggestedFix.builder().setShortDescription(fix.title());
        for (Fix.Edit edit : fix.edits()) {
            suggestion.replace(edit.span().start(), edit.span().end(), edit.replacement());
        }
        fix.imports().forEach(suggestion::addImport);
        return suggestion.build();
    }
}
