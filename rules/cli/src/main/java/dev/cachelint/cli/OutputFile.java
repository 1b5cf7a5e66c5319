package dev.cachelint.cli;

import dev.cachelint.engine.policy.baseline.BaselineEdit;
import dev.cachelint.scanner.BaselineChange;
import dev.cachelint.scanner.report.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes what a command or a build's job has made. A failure is a {@link CannotRun}. */
public final class OutputFile {
    private OutputFile() {}

    public static void write(Path file, byte[] content) {
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(file, content);
        } catch (IOException e) {
            throw new CannotRun("cannot write " + file, e);
        }
    }

    /** Gives the line that tells the user what changed. */
    public static String save(BaselineChange change, Path base) {
        try {
            change.save();
        } catch (IOException e) {
            throw new CannotRun("cannot write " + change.file(), e);
        }
        String file = Wording.path(base, change.file());
        if (!Files.exists(change.file())) {
            return "Nothing to record, so " + file + " was not written.";
        }
        BaselineEdit edit = change.edit();
        return file + " holds " + Wording.count(change.after().entries().size(), "finding") + ": "
                + edit.added().size() + " added, " + edit.removed().size() + " removed"
                + (edit.moved().isEmpty() ? "." : ", " + edit.moved().size() + " moved.");
    }
}
