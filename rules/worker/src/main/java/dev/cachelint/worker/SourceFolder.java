package dev.cachelint.worker;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A folder of a module. It need not exist. */
public final class SourceFolder implements Serializable {
    private static final long serialVersionUID = 1L;

    public enum Contents {
        MAIN,
        TEST,
        GENERATED,
        /** Not compiled, but where Spring's configuration files are. */
        RESOURCES
    }

    private final File folder;
    private final Contents contents;
    private final @Nullable String encoding;

    public SourceFolder(Path folder, Contents contents, @Nullable String encoding) {
        this.folder = folder.toAbsolutePath().normalize().toFile();
        this.contents = contents;
        this.encoding = encoding;
    }

    public Path path() {
        return folder.toPath();
    }

    public Contents contents() {
        return contents;
    }

    /** The one that the compiler is given. */
    public Optional<String> encoding() {
        return Optional.ofNullable(encoding);
    }

    @Override
    public String toString() {
        return folder + " " + contents + " " + encoding;
    }
}
