package dev.cachelint.gradle;

import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.SourceFolder;
import dev.cachelint.worker.SourceFolder.Contents;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.ProjectDependency;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskCollection;
import org.gradle.api.tasks.compile.JavaCompile;

/** The build's projects, as one that applies the plugin sees them. Ask only after the scripts have run. */
final class ProjectTree {
    private static final Pattern TEST_SET = Pattern.compile("tests?|it|test[A-Z-].*|.*(Test|-test)s?");

    private final Project owner;

    ProjectTree(Project owner) {
        this.owner = owner;
    }

    private Set<Project> all() {
        return owner.getRootProject().getAllprojects();
    }

    /** Under configuration on demand, a project that no task needs would seem to have no sources. */
    void evaluate() {
        all().stream()
                .filter(project -> !project.getState().getExecuted())
                .forEach(project -> owner.evaluationDependsOn(project.getPath()));
    }

    boolean covers(Project project) {
        Project nearest = project;
        while (nearest != null && nearest.getExtensions().findByName(CacheLintPlugin.NAME) == null) {
            nearest = nearest.getParent();
        }
        return owner.equals(nearest);
    }

    List<Project> covered() {
        evaluate();
        return owner.getAllprojects().stream().filter(this::covers).collect(Collectors.toList());
    }

    /** With the tasks that the build says generate them. */
    List<FileCollection> sourceFolders() {
        return all().stream()
                .flatMap(project -> sourceSets(project).stream())
                .map(set -> set.getJava().getSourceDirectories())
                .collect(Collectors.toList());
    }

    List<TaskCollection<JavaCompile>> compilers() {
        return covered().stream()
                .map(project -> project.getTasks().withType(JavaCompile.class))
                .collect(Collectors.toList());
    }

    List<File> buildFolders() {
        return all().stream().map(project -> buildFolder(project).toFile()).collect(Collectors.toList());
    }

    List<BuildModule> modules(Predicate<Project> isSelected) {
        Map<String, Project> siblings = new HashMap<>();
        all().forEach(project -> siblings.put(project.getGroup() + ":" + project.getName(), project));
        List<BuildModule> modules = new ArrayList<>();
        for (Project project : all()) {
            Map<String, String> libraries = new HashMap<>();
            addDeclared(project, JavaPlugin.COMPILE_CLASSPATH_CONFIGURATION_NAME, siblings, libraries);
            BuildModule module = new BuildModule(project.getProjectDir(), folders(project), libraries);
            modules.add(isSelected.test(project) ? module.selected(null) : module);
        }
        return modules;
    }

    /** What the scripts tell with no repository: a project's own dependencies, and its siblings' API. */
    private static void addDeclared(
            Project project, String configuration, Map<String, Project> siblings, Map<String, String> versions) {
        Configuration declared = project.getConfigurations().findByName(configuration);
        if (declared == null) {
            return;
        }
        List<Project> reached = new ArrayList<>();
        for (Dependency dependency : declared.getAllDependencies()) {
            String name = dependency.getGroup() + ":" + dependency.getName();
            boolean isNew = versions.putIfAbsent(name, Objects.toString(dependency.getVersion(), "")) == null;
            if (isNew && dependency instanceof ProjectDependency && siblings.containsKey(name)) {
                reached.add(siblings.get(name));
            }
        }
        reached.forEach(
                sibling -> addDeclared(sibling, JavaPlugin.API_ELEMENTS_CONFIGURATION_NAME, siblings, versions));
    }

    private static List<SourceFolder> folders(Project project) {
        Path build = buildFolder(project);
        Map<Path, SourceFolder> folders = new LinkedHashMap<>();
        Consumer<SourceFolder> add = folder -> folders.merge(
                folder.path(), folder, (first, later) -> later.contents() == Contents.MAIN ? later : first);
        for (SourceSet set : sourceSets(project)) {
            boolean isTest = TEST_SET.matcher(set.getName()).matches();
            Task compiler = project.getTasks().findByName(set.getCompileJavaTaskName());
            String encoding = compiler instanceof JavaCompile
                    ? ((JavaCompile) compiler).getOptions().getEncoding()
                    : null;
            for (File folder : set.getJava().getSrcDirs()) {
                Contents main = folder.toPath().startsWith(build) ? Contents.GENERATED : Contents.MAIN;
                add.accept(new SourceFolder(folder.toPath(), isTest ? Contents.TEST : main, encoding));
            }
            if (!isTest) {
                set.getResources()
                        .getSrcDirs()
                        .forEach(folder -> add.accept(new SourceFolder(folder.toPath(), Contents.RESOURCES, null)));
            }
        }
        if (folders.isEmpty()) {
            // Some plugins, such as Android's, keep their source sets elsewhere.
            add.accept(new SourceFolder(project.file("src/main/java").toPath(), Contents.MAIN, null));
        }
        add.accept(new SourceFolder(build.resolve("generated"), Contents.GENERATED, null));
        return new ArrayList<>(folders.values());
    }

    private static Path buildFolder(Project project) {
        return project.getLayout().getBuildDirectory().get().getAsFile().toPath();
    }

    private static Collection<SourceSet> sourceSets(Project project) {
        SourceSetContainer sets = project.getExtensions().findByType(SourceSetContainer.class);
        return sets == null ? Collections.emptyList() : sets;
    }
}
