package dev.cachelint.scanner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files and folders that a run reports on. */
final class Selection {
    private final Set<Path> files = new HashSet<>();
    private final Set<Path> folders = new HashSet<>();

    Selection(Path root, List<Path> given) {
        for (Path path : given) {
            Set<Path> paths = Layout.isJava(path) && !Files.isDirectory(path) ? files : folders;
            paths.add(Project.absolute(path));
            try {
                // The project knows a file by its real name, whichever link the user went through.
                paths.add(root.resolve(root.toRealPath().relativize(path.toRealPath()))
                        .normalize());
            } catch (IOException | IllegalArgumentException e) {
                // An unsaved file, or one on another drive, has only the name that was given.
            }
        }
    }

    boolean contains(Path file) {
        for (Path folder : folders) {
            if (file.startsWith(folder)) {
                return true;
            }
        }
        return files.contains(file);
    }
}
