package dev.cachelint.maven;

import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.BuildWorker;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/** What all modules and threads of a build share: its description, and the one worker. */
final class Reactor {
    private final List<MavenProject> modules;
    private final IdentityHashMap<MavenProject, BuildModule> described = new IdentityHashMap<>();
    private @Nullable BuildWorker worker;

    private Reactor(List<MavenProject> modules) {
        this.modules = modules;
    }

    static Reactor of(MavenSession session) {
        SessionData shared = session.getRepositorySession().getData();
        // Unlike getProjects, this holds the modules that -pl leaves out.
        shared.set(Reactor.class, null, new Reactor(session.getAllProjects()));
        return (Reactor) shared.get(Reactor.class);
    }

    synchronized BuildWorker worker(WorkerChoice choice) throws MojoFailureException {
        if (worker == null) {
            worker = choice.make();
        }
        return worker;
    }

    /** Every module. The selected ones are looked at anew, since a plugin may have added a folder. */
    synchronized List<BuildModule> describe(
            List<MavenProject> selected, BiFunction<MavenProject, BuildModule, BuildModule> select) {
        List<BuildModule> all = new ArrayList<>();
        for (MavenProject module : selected) {
            described.remove(module);
            all.add(select.apply(module, describe(module)));
        }
        modules.stream().filter(module -> !selected.contains(module)).forEach(module -> all.add(describe(module)));
        return all;
    }

    private BuildModule describe(MavenProject module) {
        return described.computeIfAbsent(module, key -> {
            ModuleFolders folders = new ModuleFolders(module);
            return new BuildModule(folders.base().toFile(), folders.all(), Libraries.declaredBy(module, modules));
        });
    }
}
