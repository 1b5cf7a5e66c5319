package dev.cachelint.configuration;

import dev.cachelint.engine.policy.settings.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Tells a file's module from its path alone, so that both front ends agree without a build tool. */
record SourceLayout(Path root) {
    /** Where build tools and IDEs put copies of the resources. */
    private static final Set<String> OUTPUT_FOLDERS = Set.of("target", "build", "bin", "out");

    /** The folder that holds the file's {@code src}, else the nearest that has one, else the root. */
    Path moduleOf(Path file) {
        for (int i = file.getNameCount() - 4; i >= 0 && file.startsWith(root); i--) {
            String kind = file.getName(i + 2).toString();
            if (i >= root.getNameCount()
                    && file.getName(i).toString().equals("src")
                    && (kind.startsWith("java") || kind.startsWith("resources"))) {
                return i == root.getNameCount() ? root : root.resolve(file.subpath(root.getNameCount(), i));
            }
        }
        for (Path folder = file.getParent(); folder != null && folder.startsWith(root); folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve("src"))) {
                return folder;
            }
        }
        return root;
    }

    /** Whether it is a configuration file of the main code, and no copy of one. */
    boolean counts(Path file) {
        return ConfigurationFile.isName(String.valueOf(file.getFileName()))
                && Origin.of(root, file) == Origin.MAIN
                && !(file.startsWith(root)
                        && isOutput(moduleOf(file).relativize(file).getName(0).toString()));
    }

    static boolean isOutput(String folder) {
        return OUTPUT_FOLDERS.contains(folder);
    }
}
