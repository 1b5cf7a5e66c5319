package dev.cachelint.errorprone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.fixes.SuggestedFix;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Chooses the fixes of one file to offer. Patch mode applies all that it is given, and checks nothing. */
final class Patches {
    private final SourceFile file;
    private final boolean review;
    private final List<Fix.Edit> taken = new ArrayList<>();

    Patches(SourceFile file, boolean review) {
        this.file = file;
        this.review = review;
    }

    /** Whether to offer a fix beside those accepted so far. Of one that overlaps, patch mode would apply a part. */
    boolean accept(Fix fix) {
        boolean accepted = (review || fix.isSafe())
                && !fix.lacksRuntime()
                && fix.edits().stream().noneMatch(this::isTaken)
                && isUtf8();
        if (accepted) {
            taken.addAll(fix.edits());
        }
        return accepted;
    }

    /** Patch mode makes equal edits once, so fixes can share a declaration. */
    private boolean isTaken(Fix.Edit edit) {
        return taken.stream().anyMatch(other -> !other.equals(edit) && other.touches(edit.span()));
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
