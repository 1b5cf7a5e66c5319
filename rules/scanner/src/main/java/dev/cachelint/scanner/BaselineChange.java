package dev.cachelint.scanner;

import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.baseline.BaselineEdit;
import dev.cachelint.engine.policy.baseline.BaselineFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * A change to a baseline that is not saved yet.
 *
 * @param gaps files that could not be checked; while there are any, entries may only seem to be stale
 */
public record BaselineChange(Path file, Baseline before, BaselineEdit edit, List<Notice> gaps) {
    public Baseline after() {
        return edit.applyTo(before);
    }

    /**
     * Replaces the file in one step. A link stays a link, and the file keeps its comments and permissions. Throws
     * {@link IllegalStateException} if there are gaps.
     */
    public void save() throws IOException {
        if (!gaps.isEmpty()) {
            throw new IllegalStateException("a baseline cannot be made while files cannot be checked");
        }
        if (edit.isEmpty()) {
            return;
        }
        boolean exists = Files.exists(file);
        Path real = exists ? file.toRealPath() : file;
        Path draft = real.resolveSibling(
                "." + Baseline.FILE_NAME + "." + ProcessHandle.current().pid());
        try {
            byte[] content = edit.applyTo(exists ? Files.readAllBytes(real) : new byte[0]);
            if (exists) {
                Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            }
            Files.write(draft, content);
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } catch (BaselineFormatException e) {
            throw new IOException("it has changed since it was read, at line " + e.line(), e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
