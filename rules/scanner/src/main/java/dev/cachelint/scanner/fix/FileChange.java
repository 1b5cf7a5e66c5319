package dev.cachelint.scanner.fix;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;

/** A file's text as it was read, and as the fixes leave it. */
public record FileChange(Path path, Charset encoding, String before, String after) {
    /** The file must stay as it is. The message says why. */
    public static final class Refused extends Exception {
        private static final long serialVersionUID = 1L;

        Refused(String reason) {
            super(reason);
        }
    }

    /** Passes if the file holds exactly the text that was read, and can hold the new one. */
    void verify() throws Refused {
        byte[] present;
        try {
            present = Files.readAllBytes(path);
        } catch (IOException e) {
            throw new Refused("the file cannot be read (" + e + ")");
        }
        if (!new String(present, encoding).equals(before)) {
            throw new Refused("the file has changed since it was read");
        }
        if (!encoding.canEncode() || !Arrays.equals(before.getBytes(encoding), present)) {
            throw new Refused("the file's text does not encode back to the same bytes in " + encoding);
        }
        if (!new String(after.getBytes(encoding), encoding).equals(after)) {
            throw new Refused("the fixed text cannot be written in " + encoding);
        }
    }

    void verifyWritable() throws Refused, IOException {
        if (isReadOnly()) {
            throw new Refused("the file is read-only");
        }
    }

    /** The superuser may write anything, so the file's own mode counts too. */
    private boolean isReadOnly() throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        return !Files.isWritable(path)
                || (posix != null && !posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_WRITE));
    }

    /** Replaces the file in one step. A link stays a link, and the file keeps its permissions. */
    void save() throws Refused {
        verify();
        try {
            verifyWritable();
            Path real = path.toRealPath();
            Path draft = Files.createTempFile(real.getParent(), ".cache-lint", ".tmp");
            try {
                Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
                Files.write(
                        draft, after.getBytes(encoding), StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
                // Writing took a while, in which an editor may have saved.
                verify();
                Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new Refused("the file cannot be written (" + e + ")");
        }
    }
}
