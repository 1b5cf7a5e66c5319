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
        for (Path path : outermost(paths)) {
            byRoot.computeIfAbsent(ProjectRoot.of(path), root -> new ArrayList<>())
                    .add(path);
        }
        List<Target> targets = new ArrayList<>();
        byRoot.forEach((root, named) -> open(root, named, options, targets));
        return List.copyOf(targets);
    }

    private static void open(Path root, List<Path> paths, Consumer<ProjectReader> options, List<Target> targets) {
        ProjectReader reader = new ProjectReader(Policy.load(root)).including(paths);
        options.accept(reader);
        Project project = reader.read();
        targets.add(new Target(project, List.copyOf(paths)));
        Scope scope = new Scope(root, paths);
        for (Path nested : project.nestedRoots()) {
            if (scope.contains(nested) && project.policy().covers(nested.resolve("Any.java"))) {
                open(nested, List.of(nested), options, targets);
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

    /** Whether a Java file lies under the paths, be it one that is skipped, or a folder that could hide one. */
    public boolean holdsJava() {
        Scope scope = new Scope(project.root(), paths);
        return project.files().stream().anyMatch(file -> scope.contains(file.path()))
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
