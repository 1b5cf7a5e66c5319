package dev.cachelint.cli.build;

import dev.cachelint.cli.CannotRun;
import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.policy.settings.ProjectRoot;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.scanner.LibraryVersions;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.ProjectReader;
import dev.cachelint.scanner.SourceSet;
import dev.cachelint.scanner.Target;
import dev.cachelint.worker.BuildJob;
import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.SourceFolder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources of a whole build, read and analysed once for all its jobs. */
final class BuildIndex {
    /** A project as it was read, and the source folders that the build had then. */
    private record ProjectAsRead(Project project, Set<Path> folders) {
        /** A plugin may have added a folder since. */
        boolean lacksSourcesOf(BuildModule module) {
            return sourceSets(module)
                    .anyMatch(set ->
                            set.origin().isCheckedBy(project.policy().settings()) && !folders.contains(set.folder()));
        }
    }

    private final Map<Path, ProjectAsRead> readings = new HashMap<>();
    private final Set<Notice> told = new HashSet<>();
    private String stamp = "";

    /** These modules' sources: one target, unless some have a project root of their own. */
    List<Target> targets(BuildJob job, List<BuildModule> modules) {
        if (!job.sourcesStamp().equals(stamp)) {
            forget();
            stamp = job.sourcesStamp();
        }
        List<Target> targets = new ArrayList<>();
        modules.stream()
                .collect(Collectors.groupingBy(
                        module -> ProjectRoot.of(module.folder()), LinkedHashMap::new, Collectors.toList()))
                .forEach((root, group) -> {
                    ProjectAsRead reading = readings.get(root);
                    if (reading == null || group.stream().anyMatch(reading::lacksSourcesOf)) {
                        reading = read(root, job.modules());
                        readings.put(root, reading);
                    }
                    targets.add(target(reading.project(), group, job.modules()));
                });
        return targets;
    }

    /** For a job that changes sources or the baseline, so that later jobs see it. */
    void forget() {
        readings.clear();
        told.clear();
    }

    /** False for a note that an earlier job has printed. */
    boolean isNews(Notice notice) {
        return notice.kind() != Notice.Kind.UNREADABLE_ELSEWHERE || told.add(notice);
    }

    private static ProjectAsRead read(Path root, List<BuildModule> all) {
        List<SourceSet> sets = all.stream().flatMap(BuildIndex::sourceSets).toList();
        return new ProjectAsRead(
                new ProjectReader(Policy.load(root)).sourceSets(sets).read(),
                sets.stream().map(SourceSet::folder).collect(Collectors.toSet()));
    }

    private static Stream<SourceSet> sourceSets(BuildModule module) {
        Dependencies dependencies = LibraryVersions.dependencies(module.libraries());
        return module.sources().stream()
                .filter(folder -> folder.contents() != SourceFolder.Contents.RESOURCES)
                .filter(folder -> Files.isDirectory(folder.path()))
                .map(folder -> new SourceSet(
                        folder.path(),
                        Origin.valueOf(folder.contents().name()),
                        folder.encoding().map(name -> charset(name, module)),
                        dependencies));
    }

    private static Charset charset(String name, BuildModule module) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new CannotRun("the build of " + module.folder() + " declares the source encoding \"" + name
                    + "\", which is unknown");
        }
    }

    private static Target target(Project project, List<BuildModule> modules, List<BuildModule> all) {
        Set<Path> moduleFolders = all.stream().map(BuildModule::folder).collect(Collectors.toSet());
        Set<Path> chosen = modules.stream().map(BuildModule::folder).collect(Collectors.toSet());
        Stream<Path> folders = modules.stream()
                .flatMap(module -> module.sources().stream())
                // Some builds take a licence from their top folder as a resource.
                .filter(folder -> folder.contents() != SourceFolder.Contents.RESOURCES
                        || moduleFolders.stream().noneMatch(module -> module.startsWith(folder.path())))
                .map(SourceFolder::path)
                // A dangling link stays, to be reported.
                .filter(folder -> Files.isDirectory(folder) || Files.isSymbolicLink(folder));
        // Or the entries of a folder or module that is gone could never be pruned.
        Stream<Path> deleted = project.policy().baseline().entries().stream()
                .flatMap(entry -> entry.fileBelow(project.root()).stream())
                .distinct()
                .filter(Files::notExists)
                .filter(file -> chosen.contains(nearestModule(file, moduleFolders)));
        return new Target(project, Stream.concat(folders, deleted).toList());
    }

    /** Also one that this build was not told of, as after {@code cd module}. */
    private static @Nullable Path nearestModule(Path file, Set<Path> known) {
        Path folder = file.getParent();
        while (folder != null
                && !known.contains(folder)
                && !Files.exists(folder.resolve("pom.xml"))
                && !Files.exists(folder.resolve("settings.gradle"))
                && !Files.exists(folder.resolve("settings.gradle.kts"))) {
            folder = folder.getParent();
        }
        return folder;
    }
}
