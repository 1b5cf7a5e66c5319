package dev.cachelint.cli.lsp;

import dev.cachelint.configuration.ConfigurationFile;
import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The size and time of each file below a root that a check depends on. */
record DiskState(Map<Path, Stamp> stamps) {
    static final List<String> CONFIGURATION = List.of(
            Settings.FILE_NAME,
            Baseline.FILE_NAME,
            "pom.xml",
            "build.gradle",
            "build.gradle.kts",
            "settings.gradle",
            "settings.gradle.kts");

    static final String GIT_IGNORE = ".gitignore";

    record Stamp(long size, FileTime modified) {}

    static DiskState of(Path root) {
        Map<Path, Stamp> stamps = new HashMap<>();
        try {
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                            return folder.equals(root) || holdsSources(folder)
                                    ? FileVisitResult.CONTINUE
                                    : FileVisitResult.SKIP_SUBTREE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if ((isSource(file) && !nameOf(file).startsWith(".")) || isConfiguration(file)) {
                                stamps.put(file, new Stamp(attributes.size(), attributes.lastModifiedTime()));
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        /** The scanner reports what cannot be read. */
                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) {
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new DiskState(stamps);
    }

    /** A build's output changes all the time, and must not cause the project to be read again. */
    private static boolean holdsSources(Path folder) {
        String name = nameOf(folder);
        if (name.equals("target") || name.equals("build")) {
            return isConfigured(folder) || !isConfigured(folder.resolve(".."));
        }
        return !name.startsWith(".") && !name.equals("node_modules");
    }

    /** Whether findings can stand in it. */
    static boolean isSource(Path file) {
        return nameOf(file).endsWith(".java") || ConfigurationFile.isName(nameOf(file));
    }

    static boolean isConfigured(Path folder) {
        return CONFIGURATION.stream().map(folder::resolve).anyMatch(Files::isRegularFile);
    }

    static boolean isConfiguration(Path file) {
        return CONFIGURATION.contains(nameOf(file)) || nameOf(file).equals(GIT_IGNORE);
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    boolean has(Path file) {
        return stamps.containsKey(file);
    }

    /** The files that came, went or changed. */
    List<Path> differences(DiskState other) {
        return Stream.concat(stamps.keySet().stream(), other.stamps.keySet().stream())
                .filter(file -> !Objects.equals(stamps.get(file), other.stamps.get(file)))
                .distinct()
                .toList();
    }
}
