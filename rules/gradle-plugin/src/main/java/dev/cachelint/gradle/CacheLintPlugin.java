package dev.cachelint.gradle;

import dev.cachelint.worker.Action;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.services.BuildServiceRegistry;
import org.gradle.api.tasks.TaskCollection;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Adds the tasks. They work on this project and those below it, but for any that apply the plugin themselves. */
public final class CacheLintPlugin implements Plugin<Project> {
    static final String NAME = "cacheLint";

    @Override
    public void apply(Project project) {
        project.getPluginManager().apply("jvm-toolchains");
        CacheLintExtension extension = project.getExtensions().create(NAME, CacheLintExtension.class);
        ProjectTree tree = new ProjectTree(project);
        shareWorker(project, extension, tree);

        TaskContainer tasks = project.getTasks();
        DirectoryProperty build = project.getLayout().getBuildDirectory();
        TaskProvider<FixTask> fix = tasks.register("cacheLintFix", FixTask.class, task -> {
            task.setDescription("Applies cache-lint's safe fixes.");
            task.getPatch().convention(build.file("cache-lint/cache-lint.patch"));
            task.getLibraryLists().from((Callable<List<Task>>) () -> LibrariesTask.in(tree.covered()));
        });
        TaskProvider<BaselineTask> baseline = tasks.register("cacheLintBaseline", BaselineTask.class, task -> {
            task.setDescription("Accepts today's findings, so that only new ones fail.");
            task.mustRunAfter(fix);
        });
        TaskProvider<ReportTask> report = tasks.register("cacheLintReport", ReportTask.class, task -> {
            task.setDescription("Writes the findings and every TTL to a report.");
            task.getModules().set(project.provider(() -> tree.modules(project.getAllprojects()::contains)));
            task.getFormat().convention("html");
            task.getOutput()
                    .convention(build.file(task.getFormat()
                            .map(format -> "reports/cache-lint/" + Action.WriteReport.defaultFileName(format))));
            task.mustRunAfter(fix, baseline);
        });
        TaskProvider<CheckTask> check = tasks.register("cacheLintCheck", CheckTask.class, task -> {
            task.setDescription("Finds the code that makes cache keys expire together.");
            task.getFailOn()
                    .convention(project.getProviders()
                            .gradleProperty("cachelint.failOn")
                            .orElse(extension.getFailOn()));
            task.getLog().convention(build.file("cache-lint/check.txt"));
            task.mustRunAfter(fix, baseline, report);
        });
        tasks.withType(ReadingTask.class).configureEach(task -> {
            task.mustRunAfter((Callable<List<FileCollection>>) tree::sourceFolders);
            // Annotation processors write sources too. It is only a wish, since some builds check before they compile.
            task.shouldRunAfter((Callable<List<TaskCollection<JavaCompile>>>) tree::compilers);
        });
        project.allprojects(each -> joinLifecycle(each, tree, check, Arrays.asList(fix, baseline)));
    }

    private static void shareWorker(Project project, CacheLintExtension extension, ProjectTree tree) {
        BuildServiceRegistry services = project.getGradle().getSharedServices();
        // Projects may load the plugin separately. They then have a worker each, and take turns at the baseline.
        Provider<WorkerService> worker = services.registerIfAbsent(
                NAME + System.identityHashCode(WorkerService.class), WorkerService.class, spec -> {});
        Provider<WorkerService> turn = services.registerIfAbsent(
                NAME, WorkerService.class, spec -> spec.getMaxParallelUsages().set(1));
        project.getTasks().withType(JobTask.class).configureEach(task -> {
            task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
            task.getWorker().set(worker);
            task.usesService(worker);
            task.usesService(turn);
            task.getJava().set(project.provider(() -> JavaChoice.of(project, extension)));
            task.getRootFolder().set(project.getRootDir());
            task.getModules().set(project.provider(() -> tree.modules(tree::covers)));
            task.getBuildFolders().set(project.provider(tree::buildFolders));
            task.dependsOn((Callable<List<Task>>) () -> {
                tree.evaluate();
                return Collections.emptyList();
            });
        });
    }

    private static void joinLifecycle(
            Project project, ProjectTree tree, TaskProvider<CheckTask> check, List<TaskProvider<?>> editors) {
        Callable<List<TaskProvider<CheckTask>>> gate =
                () -> tree.covers(project) ? Collections.singletonList(check) : Collections.emptyList();
        project.getPlugins()
                .withType(
                        LifecycleBasePlugin.class,
                        plugin -> project.getTasks()
                                .named(LifecycleBasePlugin.CHECK_TASK_NAME)
                                .configure(task -> task.dependsOn(gate)));
        project.getPluginManager().withPlugin("java", plugin -> LibrariesTask.register(project));
        project.getTasks().withType(JavaCompile.class).configureEach(task -> task.mustRunAfter(editors));
    }
}
