package dev.cachelint.scanner;

import dev.cachelint.configuration.ConfigurationFile;
import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.policy.settings.Settings;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds Java files and configuration files, each once however many links lead to it. */
final class SourceWalk {
    private static final Set<String> OUTPUT_FOLDERS = Set.of("target", "build");
    private static final Pattern SOURCE_FOLDER = Pattern.compile("(?:.*/)?src(?:/[^/.]+(?:/java(?:/[^.]+)?)?)?");

    private final Settings settings;
    private final Consumer<Path> onFile;
    private final Set<Object> seen = new HashSet<>();
    private final Deque<Path> links = new ArrayDeque<>();
    private final List<Path> nestedRoots = new ArrayList<>();
    private final List<Path> configurationFiles = new ArrayList<>();
    private final List<Notice> failures = new ArrayList<>();

    private final Set<Path> named = new HashSet<>();
    private final List<Path> compiled;
    private IgnoredPaths ignored;

    /** What a build compiles is read though git ignores it. */
    SourceWalk(Settings settings, List<Path> compiled, Consumer<Path> onFile) {
        this.compiled = compiled;
        this.ignored = IgnoredPaths.none(settings.root());
        this.settings = settings;
        this.onFile = onFile;
    }

    /** Folders with settings of their own, which were not entered. */
    List<Path> nestedRoots() {
        return nestedRoots.stream().sorted().toList();
    }

    List<Path> configurationFiles() {
        return List.copyOf(configurationFiles);
    }

    List<Notice> failures() {
        return List.copyOf(failures);
    }

    /** Walks the root, and then whatever of the other paths that did not reach, be they ignored or in another work tree. */
    void walk(List<Path> others) {
        named.addAll(others);
        try {
            ignored = IgnoredPaths.below(settings.root());
        } catch (IOException e) {
            failures.add(new Notice(
                    Notice.Kind.UNREADABLE_ELSEWHERE,
                    settings.root().resolve(IgnoredPaths.GIT_ENTRY),
                    0,
                    0,
                    "git cannot tell what it ignores here, so ignored folders are read too (" + e.getMessage() + ")"));
        }
        visit(settings.root());
        followLinks();
        for (Path other : others) {
            if (Files.exists(other)) {
                visit(other);
            }
        }
        followLinks();
    }

    /** Links come last, so that a file goes by its real name where it has one. */
    private void followLinks() {
        while (!links.isEmpty()) {
            Path link = links.remove();
            try {
                if (!settings.root().toRealPath().startsWith(link.toRealPath())) {
                    visit(link);
                }
            } catch (IOException e) {
                if (Layout.isJava(link) || isSourceFolder(link)) {
                    fail(link, e);
                }
            }
        }
    }

    private boolean isSourceFolder(Path path) {
        String name = path.toString().replace(path.getFileSystem().getSeparator(), "/");
        Path sources = path.endsWith("src") ? path.resolve("main") : path;
        return SOURCE_FOLDER.matcher(name).matches()
                && Origin.of(settings.root(), sources.resolve("java/Any.java")).isCheckedBy(settings);
    }

    private void visit(Path path, LinkOption... options) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class, options);
            if (attributes.isSymbolicLink()) {
                links.add(path);
            } else if (attributes.isDirectory()) {
                if (seen.add(identity(path, attributes))) {
                    enter(path);
                }
            } else if (attributes.isRegularFile() && Layout.isJava(path) && seen.add(identity(path, attributes))) {
                onFile.accept(path);
            } else if (attributes.isRegularFile()
                    && ConfigurationFile.isName(String.valueOf(path.getFileName()))
                    && seen.add(identity(path, attributes))) {
                configurationFiles.add(path);
            }
        } catch (IOException | DirectoryIteratorException e) {
            fail(path, e);
        }
    }

    private static Object identity(Path path, BasicFileAttributes attributes) throws IOException {
        Object key = attributes.fileKey();
        return key != null ? key : path.toRealPath();
    }

    private void enter(Path folder) throws IOException {
        Map<String, Path> entries = new TreeMap<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path entry : listing) {
                // Names that the locale cannot spell may look alike, so a map must not drop one.
                String name = String.valueOf(entry.getFileName());
                entries.put(entries.containsKey(name) ? name + entries.size() : name, entry);
            }
        }
        if (entries.containsKey(IgnoredPaths.GIT_ENTRY) && !folder.equals(settings.root()) && !named.contains(folder)) {
            return;
        }
        if ((entries.containsKey(Settings.FILE_NAME) || entries.containsKey(Baseline.FILE_NAME))
                && !folder.equals(settings.root())) {
            nestedRoots.add(folder);
            return;
        }
        boolean isModule = !Collections.disjoint(entries.keySet(), BuildFile.NAMES);
        entries.forEach((name, entry) -> {
            if (isModule
                    && OUTPUT_FOLDERS.contains(name)
                    && BuildFile.NAMES.stream().map(entry::resolve).noneMatch(Files::isRegularFile)) {
                visitGenerated(entry);
            } else if (!name.startsWith(".")
                    && !name.equals("node_modules")
                    && (named.contains(entry) || !isIgnored(entry))) {
                visit(entry, LinkOption.NOFOLLOW_LINKS);
            }
        });
    }

    /** Generated code is mostly ignored, and is still read where the settings ask for it. */
    private boolean isIgnored(Path path) {
        return ignored.lists(path)
                && compiled.stream().noneMatch(path::startsWith)
                && !(settings.checksGenerated()
                        && Origin.of(settings.root(), path.resolve("Any.java")) == Origin.GENERATED);
    }

    private void visitGenerated(Path output) {
        if (settings.checksGenerated()) {
            Stream.of("generated-sources", "generated")
                    .map(output::resolve)
                    .filter(Files::isDirectory)
                    .forEach(this::visit);
        }
    }

    private void fail(Path path, Exception cause) {
        failures.add(new Notice(Notice.Kind.UNREADABLE, path, 0, 0, "cannot be read (" + cause + ")"));
    }
}
