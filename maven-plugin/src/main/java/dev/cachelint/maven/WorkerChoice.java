package dev.cachelint.maven;

import dev.cachelint.worker.BuildWorker;
import dev.cachelint.worker.ForkedWorker;
import dev.cachelint.worker.JavaHome;
import java.io.File;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** Decides where the analysis runs: in Maven's JVM if that is new enough and no other is named. */
final class WorkerChoice {
    private final @Nullable String javaHome;
    private final MavenSession session;
    private final MojoExecution execution;
    private final ToolchainManager toolchains;

    WorkerChoice(
            @Nullable String javaHome, MavenSession session, MojoExecution execution, ToolchainManager toolchains) {
        this.javaHome = javaHome;
        this.session = session;
        this.execution = execution;
        this.toolchains = toolchains;
    }

    BuildWorker make() throws MojoFailureException {
        if (javaHome != null && !javaHome.trim().isEmpty()) {
            try {
                return forkedOn(JavaHome.executable(new File(javaHome.trim())));
            } catch (IllegalArgumentException e) {
                throw new MojoFailureException(e.getMessage());
            }
        }
        return JavaHome.runningVersion() >= JavaHome.LEAST_VERSION ? inProcess() : forkedOn(fromToolchains());
    }

    private File fromToolchains() throws MojoFailureException {
        Map<String, String> newEnough = Collections.singletonMap("version", "[" + JavaHome.LEAST_VERSION + ",)");
        for (Toolchain toolchain : toolchains.getToolchains(session, "jdk", newEnough)) {
            String java = toolchain.findTool("java");
            if (java != null) {
                return new File(java);
            }
        }
        throw new MojoFailureException("cache-lint needs a JDK " + JavaHome.LEAST_VERSION
                + " or later for its analysis, and Maven runs on Java " + JavaHome.runningVersion()
                + ".\nName one with -Dcachelint.javaHome=FOLDER or in ~/.m2/toolchains.xml, or pass -Dcachelint.skip.");
    }

    private BuildWorker forkedOn(File java) {
        PluginDescriptor plugin = execution.getMojoDescriptor().getPluginDescriptor();
        Artifact jar = Objects.requireNonNull(plugin.getArtifactMap().get("dev.cachelint:cache-lint-cli"));
        return new ForkedWorker(java, jar.getFile());
    }

    /** By name, since an old JVM must never load the class. */
    private static BuildWorker inProcess() throws MojoFailureException {
        try {
            return Class.forName("dev.cachelint.cli.build.AnalysisWorker")
                    .asSubclass(BuildWorker.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new MojoFailureException("The plugin's dependency cache-lint-cli is missing or damaged.", e);
        }
    }
}
