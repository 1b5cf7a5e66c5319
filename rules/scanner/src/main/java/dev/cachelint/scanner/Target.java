package dev.cachelint.scanner;

import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.policy.settings.ProjectRoot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The paths that a user named within one project. */
public record Target(Project project, List<Path> paths) {
    /**
     * Reads each project that the paths lie in or hold.
     *
     * @param options sets up the reader of each project
     * @throws dev.cachelint.engine.policy.settings.SettingsException if settings or a baseline are wrong
     */
    public static List<Target> open(List<Path> paths, Consumer<ProjectReader> options) {
        Map<Path, List<Path>> byRoot = new LinkedHashMap<>();
        List<Path> outermost = outermost(paths);
        for (Path path : outermost) {
            byRoot.computeIfAbsent(ProjectRoot.of(path), root -> new ArrayList<>())
                    .add(path);
        }
        List<Target> targets = new ArrayList<>();
        byRoot.forEach((root, tops) -> open(root, tops, /* named= */ paths, options, targets));
        // A path inside another one still counts as named, though the walk passed it over.
        for (Path path : paths.stream().map(Project::absolute).distinct().toList()) {
            if (!outermost.contains(path)
                    && !byRoot.containsKey(ProjectRoot.of(path))
                    && targets.stream().noneMatch(target -> new Target(target.project, List.of(path)).holdsJava())) {
                open(ProjectRoot.of(path), List.of(path), /* named= */ paths, options, targets);
            }
        }
        return List.copyOf(targets);
    }

    private static void open(
            Path root, List<Path> paths, List<Path> named, Consumer<ProjectReader> options, List<Target> targets) {
        Stream<Path> inner = named.stream()
                .map(Project::absolute)
                .filter(path -> !paths.contains(path)
                        && path.startsWith(root)
                        && ProjectRoot.of(path).equals(root));
        ProjectReader reader = new ProjectReader(Policy.load(root))
                .including(Stream.concat(paths.stream(), inner).toList());
        options.accept(reader);
        Project project = reader.read();
        targets.add(new Target(project, List.copyOf(paths)));
        Selection scope = new Selection(root, paths);
        for (Path nested : project.nestedRoots()) {
            if (scope.contains(nested) && project.policy().covers(nested.resolve("Any.java"))) {
                open(nested, List.of(nested), named, options, targets);
            }
        }
    }

    private static List<Path> outermost(List<Path> paths) {
        List<Path> absolute = paths.stream().map(Project::absolute).distinct().toList();
        List<Path> folders = absolute.stream().filter(Files::isDirectory).toList();
        return absolute.stream()
                .filter(path -> folders.stream().noneMatch(folder -> path.startsWith(folder) && !path.equals(folder)))
                .toList();
    }

    /** Whether the paths hold a Java file, even a skipped one, a folder that could hide one, or Java's configuration. */
    public boolean holdsJava() {
        Selection scope = new Selection(project.root(), paths);
        return project.files().stream().anyMatch(file -> scope.contains(file.path()))
                || project.configuration().files().stream()
                        .anyMatch(file ->
                                scope.contains(file.path()) && !project.files().isEmpty())
                || project.unread().skipped().stream().anyMatch(scope::contains)
                || project.unread().failures().stream().anyMatch(failure -> scope.contains(failure.path()));
    }

    /** The baseline with every finding under the paths, or if it is only pruned, without the entries that match none. */
    public BaselineChange baselineChange(boolean prune) {
        return prune ? project.pruneBaseline(paths) : project.acceptFindings(paths);
    }

    public Report check() {
        return project.check(paths);
    }
}
