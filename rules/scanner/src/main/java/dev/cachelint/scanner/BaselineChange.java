package dev.cachelint.scanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.policy.baseline.Baseline;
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
public record BaselineChange(
        Path file, Baseline before, List<Baseline.Entry> added, List<Baseline.Entry> removed, List<Notice> gaps) {
    public Baseline after() {
        return before.without(removed).with(added);
    }

    /** Replaces the file in one step. Throws {@link IllegalStateException} if there are gaps. */
    public void save() throws IOException {
        if (!gaps.isEmpty()) {
            throw new IllegalStateException("a baseline cannot be made while files cannot be checked");
        }
        if (added.isEmpty() && removed.isEmpty()) {
            return;
        }
        Path real = Files.exists(file) ? file.toRealPath() : file;
        Path draft = real.resolveSibling(
                "." + Baseline.FILE_NAME + "." + ProcessHandle.current().pid());
        try {
            Files.writeString(draft, after().text(), UTF_8);
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
