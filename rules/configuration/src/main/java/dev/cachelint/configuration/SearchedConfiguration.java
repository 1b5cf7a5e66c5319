package dev.cachelint.configuration;

import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.ConfiguredValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** For a compiler, which is given the Java of one module only: looks for the project's files when first asked. */
public final class SearchedConfiguration implements Configuration {
    private final SourceLayout layout;
    private int javaFolders;
    private @Nullable ConfigurationFiles found;

    public SearchedConfiguration(Path root) {
        this.layout = new SourceLayout(root);
    }

    @Override
    public Path moduleOf(Path file) {
        return found().moduleOf(file);
    }

    @Override
    public List<Path> modules() {
        return found().modules();
    }

    @Override
    public List<ConfiguredValue> values(Path module, String name) {
        return found().values(module, name);
    }

    @Override
    public List<Optional<String>> resolve(Path module, String text) {
        return found().resolve(module, text);
    }

    @Override
    public boolean isReadable(Path module) {
        return found().isReadable(module);
    }

    @Override
    public synchronized boolean hasUnseenModules() {
        found();
        return javaFolders > 1;
    }

    private synchronized ConfigurationFiles found() {
        if (found == null) {
            Search search = new Search();
            try {
                Files.walkFileTree(layout.root(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, search);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            found = ConfigurationFiles.of(layout.root(), search.files);
        }
        return found;
    }

    private final class Search extends SimpleFileVisitor<Path> {
        private final List<Path> files = new ArrayList<>();

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (folder.endsWith("src/main/java")) {
                javaFolders++;
                return FileVisitResult.SKIP_SUBTREE;
            }
            return folder.equals(layout.root()) || belongs(folder)
                    ? FileVisitResult.CONTINUE
                    : FileVisitResult.SKIP_SUBTREE;
        }

        /** A folder with settings of its own is another project. */
        private boolean belongs(Path folder) {
            String name = String.valueOf(folder.getFileName());
            return !name.startsWith(".")
                    && !name.equals("node_modules")
                    && !folder.endsWith("src/test")
                    && (!SourceLayout.isOutput(name) || Files.isDirectory(folder.resolve("src/main")))
                    && !Files.exists(folder.resolve(Settings.FILE_NAME))
                    && !Files.exists(folder.resolve(Baseline.FILE_NAME));
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && ConfigurationFile.isName(String.valueOf(file.getFileName()))) {
                files.add(file);
            }
            return FileVisitResult.CONTINUE;
        }

        /** A folder that is closed to the build, or a circle of links, holds nothing that the build would package. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
        }
    }
}
