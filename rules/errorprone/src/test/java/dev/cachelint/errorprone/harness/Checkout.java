package dev.cachelint.errorprone.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the build keeps what tests need. Tests run in the module's folder. */
public final class Checkout {
    public static final Path REPOSITORY = Path.of("../..").toAbsolutePath().normalize();

    /** The programs of the differential tests. */
    public static final Path PROGRAMS = REPOSITORY.resolve("rules/errorprone/src/test/resources/differential");

    private Checkout() {}

    /** The jars that the POM copies into one folder. */
    public static List<Path> jars(String folder) {
        return children(Path.of("target/jars", folder).toAbsolutePath());
    }

    public static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The jar or folder that a class was loaded from. */
    static Path homeOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    public static String searchPath(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
