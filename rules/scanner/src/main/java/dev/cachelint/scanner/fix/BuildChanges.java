package dev.cachelint.scanner.fix;

import dev.cachelint.scanner.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The build files that one run gives the runtime library. Each is known by its module's folder. */
final class BuildChanges {
    private final Project project;
    private final Map<Path, Optional<FileChange>> bySource = new HashMap<>();
    private final Map<Path, FileChange> wanted = new TreeMap<>();
    private final Map<Path, String> obstacles = new TreeMap<>();

    BuildChanges(Project project) {
        this.project = project;
    }

    /** Whether the library can be added for this source file. */
    boolean canServe(Path source) {
        return bySource.computeIfAbsent(source, this::prepare).isPresent();
    }

    private Optional<FileChange> prepare(Path source) {
        Path module = project.moduleOf(source);
        try {
            FileChange change = RuntimeDependency.addedFor(source, module);
            if (Rounds.liesInRoot(project, change.path())) {
                return Optional.of(change);
            }
            obstacles.put(module, "the file lies outside the project's root");
        } catch (FileChange.Refused e) {
            obstacles.put(module, String.valueOf(e.getMessage()));
        }
        return Optional.empty();
    }

    void serve(Path source) {
        wanted.putIfAbsent(
                project.moduleOf(source),
                bySource.computeIfAbsent(source, this::prepare).orElseThrow());
    }

    void fail(FileChange change, String reason) {
        Path module = Objects.requireNonNull(change.path().getParent());
        wanted.remove(module);
        obstacles.put(module, reason);
    }

    /** Those whose module has one of the fixed sources. */
    List<FileChange> changes(Set<Path> fixed) {
        Set<Path> modules = fixed.stream().map(project::moduleOf).collect(Collectors.toSet());
        return wanted.keySet().stream()
                .filter(modules::contains)
                .map(wanted::get)
                .toList();
    }

    List<FixOutcome.Dependency> dependencies(Set<Path> fixed, List<Path> waiting) {
        Stream<FixOutcome.Dependency> added =
                changes(fixed).stream().map(change -> new FixOutcome.Dependency(change.path(), true, ""));
        Stream<FixOutcome.Dependency> lacking = Stream.concat(
                        obstacles.keySet().stream(), waiting.stream().map(project::moduleOf))
                .distinct()
                .map(module -> new FixOutcome.Dependency(
                        RuntimeDependency.buildFile(module).orElse(module), false, obstacles.getOrDefault(module, "")));
        return Stream.concat(added, lacking).toList();
    }
}
