package dev.cachelint.gradle;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.gradle.api.DefaultTask;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.result.DependencyResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Lists a project's resolved libraries for a fix. Gradle lets only the project's own tasks resolve them. */
@DisableCachingByDefault(because = "It does no work worth keeping")
public abstract class LibrariesTask extends DefaultTask {
    private static final String NAME = "cacheLintLibraries";
    private static final String FOLDER_KEY = "folder";

    /** The versions by {@code group:artifact}, and the project's folder. */
    @Input
    protected abstract MapProperty<String, String> getEntries();

    @OutputFile
    protected abstract RegularFileProperty getList();

    static void register(Project project) {
        if (project.getTasks().getNames().contains(NAME)) {
            return;
        }
        project.getTasks().register(NAME, LibrariesTask.class, task -> {
            task.getEntries().put(FOLDER_KEY, project.getProjectDir().getPath());
            task.getEntries()
                    .putAll(project.getConfigurations()
                            .getByName(JavaPlugin.COMPILE_CLASSPATH_CONFIGURATION_NAME)
                            .getIncoming()
                            .getResolutionResult()
                            .getRootComponent()
                            .map(LibrariesTask::versions));
            task.getList().set(project.getLayout().getBuildDirectory().file("cache-lint/libraries.properties"));
        });
    }

    static List<Task> in(List<Project> projects) {
        return projects.stream()
                .map(project -> project.getTasks().findByName(NAME))
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }

    /** The graph needs no jar and no built sibling. What cannot be resolved is left out. */
    private static Map<String, String> versions(ResolvedComponentResult root) {
        Map<String, String> versions = new TreeMap<>();
        Set<ComponentIdentifier> seen = new HashSet<>();
        Deque<ResolvedComponentResult> open = new ArrayDeque<>(Collections.singleton(root));
        while (!open.isEmpty()) {
            for (DependencyResult edge : open.remove().getDependencies()) {
                if (edge instanceof ResolvedDependencyResult && !edge.isConstraint()) {
                    ResolvedComponentResult library = ((ResolvedDependencyResult) edge).getSelected();
                    ModuleVersionIdentifier id = library.getModuleVersion();
                    if (id != null && seen.add(library.getId())) {
                        versions.put(id.getGroup() + ":" + id.getName(), id.getVersion());
                        open.add(library);
                    }
                }
            }
        }
        return versions;
    }

    @TaskAction
    public void write() throws IOException {
        Properties entries = new Properties();
        entries.putAll(getEntries().get());
        try (OutputStream file =
                Files.newOutputStream(getList().get().getAsFile().toPath())) {
            entries.store(file, null);
        }
    }

    /** The versions in these lists, by each project's folder. */
    static Map<Path, Map<String, String>> read(FileCollection lists) throws IOException {
        Map<Path, Map<String, String>> libraries = new HashMap<>();
        for (File list : lists) {
            Properties entries = new Properties();
            try (InputStream file = Files.newInputStream(list.toPath())) {
                entries.load(file);
            }
            Path folder = Paths.get(String.valueOf(entries.remove(FOLDER_KEY)));
            libraries.put(
                    folder,
                    entries.stringPropertyNames().stream()
                            .collect(Collectors.toMap(name -> name, entries::getProperty)));
        }
        return libraries;
    }
}
