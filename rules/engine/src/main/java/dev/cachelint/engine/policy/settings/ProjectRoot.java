package dev.cachelint.engine.policy.settings;

import dev.cachelint.engine.policy.baseline.Baseline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the folder that holds a project's settings and baseline, and all code whose wrappers count. */
public final class ProjectRoot {
    private ProjectRoot() {}

    /** The root for a file or folder. */
    public static Path of(Path path) {
        Path start = path.toAbsolutePath().normalize();
        boolean isFolder = Files.isDirectory(start);
        Path folder = isFolder ? start : Objects.requireNonNullElse(start.getParent(), start);
        return nearest(folder, Settings.FILE_NAME, Baseline.FILE_NAME)
                .or(() -> nearest(folder, Pom.FILE_NAME).map(ProjectRoot::topOfReactor))
                .or(() -> nearest(folder, "settings.gradle", "settings.gradle.kts"))
                .or(() -> nearest(folder, "build.gradle", "build.gradle.kts"))
                .or(() -> isFolder ? Optional.empty() : aboveSources(folder))
                .orElse(folder);
    }

    private static Stream<Path> upwardsFrom(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent);
    }

    private static Optional<Path> nearest(Path start, String... names) {
        return upwardsFrom(start).filter(folder -> holds(folder, names)).findFirst();
    }

    private static boolean holds(Path folder, String... names) {
        return Stream.of(names).map(folder::resolve).anyMatch(Files::isRegularFile);
    }

    private static Path topOfReactor(Path module) {
        Path top = module;
        for (Path folder = module.getParent(); folder != null; folder = folder.getParent()) {
            if (holds(folder, Pom.FILE_NAME) && owns(folder, top)) {
                top = folder;
            }
        }
        return top;
    }

    /** Whether one POM is the other's parent, or lists it as a module. */
    private static boolean owns(Path folder, Path module) {
        Pom pom = Pom.in(folder);
        return Stream.concat(pom.texts("modules/module"), pom.texts("profiles/profile/modules/module"))
                        .map(name -> folder.resolve(name).normalize())
                        .anyMatch(listed -> listed.equals(module) || listed.equals(module.resolve(Pom.FILE_NAME)))
                || pom.texts("artifactId").anyMatch(Pom.in(module).text("parent/artifactId")::equals);
    }

    /** A lone file names no folder, so take the one that a person would: that which holds {@code src}. */
    private static Optional<Path> aboveSources(Path start) {
        return upwardsFrom(start)
                .filter(folder -> folder.endsWith("src/main/java"))
                .findFirst()
                .map(sources -> sources.resolve("../../..").normalize());
    }
}
