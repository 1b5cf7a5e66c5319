package dev.cachelint.maven;

import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.policy.settings.ProjectRoot;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.ProjectReader;
import dev.cachelint.scanner.SourceSet;
import dev.cachelint.scanner.Target;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/** The sources of a whole build, read and analysed once for all its modules and threads. */
final class Index {
    /** A project as it was read, and the source folders that the build had then. */
    private record Snapshot(Project project, List<Path> folders) {
        /** A plugin may have added a folder since. */
        boolean lacksSourcesOf(MavenProject module) {
            return new SourceFolders(module)
                    .existing().entrySet().stream()
                            .anyMatch(folder -> folder.getValue()
                                            .isCheckedBy(project.policy().settings())
                                    && !folders.contains(folder.getKey()));
        }
    }

    private final List<MavenProject> reactor;
    private final Map<Path, Snapshot> snapshots = new HashMap<>();
    private final Set<Notice> told = new HashSet<>();

    Index(List<MavenProject> reactor) {
        this.reactor = reactor;
    }

    static Index of(MavenSession session) {
        SessionData shared = session.getRepositorySession().getData();
        // Unlike getProjects, this holds the modules that -pl leaves out.
        shared.set(Index.class, null, new Index(session.getAllProjects()));
        return (Index) shared.get(Index.class);
    }

    /** The modules' sources: one target, unless some modules have a project root of their own. */
    synchronized List<Target> targets(List<MavenProject> modules) throws MojoFailureException {
        List<Target> targets = new ArrayList<>();
        for (Map.Entry<Path, List<MavenProject>> group : byRoot(modules).entrySet()) {
            Snapshot snapshot = snapshots.get(group.getKey());
            if (snapshot == null || group.getValue().stream().anyMatch(snapshot::lacksSourcesOf)) {
                snapshot = read(group.getKey(), module -> declaredBy(module).features());
                snapshots.put(group.getKey(), snapshot);
            }
            targets.add(target(snapshot.project(), group.getValue()));
        }
        return targets;
    }

    /** The same, read anew and with better knowledge of what each module has. */
    List<Target> freshTargets(List<MavenProject> modules, Function<MavenProject, Dependencies> dependencies)
            throws MojoFailureException {
        List<Target> targets = new ArrayList<>();
        for (Map.Entry<Path, List<MavenProject>> group : byRoot(modules).entrySet()) {
            targets.add(target(read(group.getKey(), dependencies).project(), group.getValue()));
        }
        return targets;
    }

    Libraries declaredBy(MavenProject module) {
        return Libraries.declaredBy(module, reactor);
    }

    /** For a goal that changed sources or the baseline, so that later goals see it. */
    synchronized void forget() {
        snapshots.clear();
        told.clear();
    }

    /** False for a note that another module has already printed. */
    synchronized boolean isNews(Notice notice) {
        return notice.kind() != Notice.Kind.UNREADABLE_ELSEWHERE || told.add(notice);
    }

    private static Map<Path, List<MavenProject>> byRoot(List<MavenProject> modules) {
        Map<Path, List<MavenProject>> groups = new LinkedHashMap<>();
        for (MavenProject module : modules) {
            groups.computeIfAbsent(ProjectRoot.of(new SourceFolders(module).base()), root -> new ArrayList<>())
                    .add(module);
        }
        return groups;
    }

    private Snapshot read(Path root, Function<MavenProject, Dependencies> dependencies) throws MojoFailureException {
        List<SourceSet> sets = new ArrayList<>();
        for (MavenProject module : reactor) {
            SourceFolders folders = new SourceFolders(module);
            Map<Path, Origin> existing = folders.existing();
            Dependencies has = existing.isEmpty() ? Dependencies.UNKNOWN : dependencies.apply(module);
            for (Map.Entry<Path, Origin> folder : existing.entrySet()) {
                Origin origin = folder.getValue();
                sets.add(new SourceSet(folder.getKey(), origin, folders.encoding(origin), has));
            }
        }
        return new Snapshot(
                new ProjectReader(Policy.load(root)).sourceSets(sets).read(),
                sets.stream().map(SourceSet::folder).toList());
    }

    private static Target target(Project project, List<MavenProject> modules) {
        List<Path> deleted = project.policy().baseline().entries().stream()
                .flatMap(entry -> fileOf(entry, project))
                .distinct()
                .filter(Files::notExists)
                .toList();
        List<Path> paths = new ArrayList<>();
        for (MavenProject module : modules) {
            SourceFolders folders = new SourceFolders(module);
            paths.addAll(folders.existing().keySet());
            // Or the entries of a folder or module that is gone could never be pruned.
            deleted.stream().filter(folders::isNearestTo).forEach(paths::add);
        }
        return new Target(project, List.copyOf(paths));
    }

    private static Stream<Path> fileOf(Baseline.Entry entry, Project project) {
        try {
            return Stream.of(project.root().resolve(entry.path()).normalize());
        } catch (InvalidPathException e) {
            return Stream.empty();
        }
    }
}
