package dev.cachelint.runtime.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Copies the libraries and one sample, with nothing built, for a test that runs in a module under {@code runtime}. */
public final class FreshClone {
    private static final Path ROOT = Path.of("../..");

    private FreshClone() {}

    /** Returns the sample's {@code run} script, under a path with a space in it. */
    public static Path ofSample(String name, Path folder) throws IOException {
        Path clone = folder.resolve("fresh clone");
        for (String part : List.of("pom.xml", ".mvn", "runtime", "samples/" + name)) {
            copy(ROOT.resolve(part), clone);
        }
        return clone.resolve("samples").resolve(name).resolve("run");
    }

    private static void copy(Path from, Path clone) throws IOException {
        if (Files.isRegularFile(from)) {
            Path to = clone.resolve(ROOT.relativize(from));
            Files.createDirectories(to.getParent());
            Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
        } else if (!from.endsWith("target")) {
            try (Stream<Path> children = Files.list(from)) {
                for (Path child : children.toList()) {
                    copy(child, clone);
                }
            }
        }
    }
}
