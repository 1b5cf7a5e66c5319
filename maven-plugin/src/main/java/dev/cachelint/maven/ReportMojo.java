package dev.cachelint.maven;

import dev.cachelint.worker.Action;
import java.io.File;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/**
 * Writes the findings to a file: by default one HTML page, which also lists every TTL. Findings do not fail this goal.
 */
@Mojo(name = "report", defaultPhase = LifecyclePhase.PROCESS_SOURCES, threadSafe = true)
public final class ReportMojo extends JobMojo {
    /** The kind of report: html, json, sarif, github or text. */
    @Parameter(property = "cachelint.format", defaultValue = "html")
    private String format = "html";

    /** The file to write. The default is cache-lint.html, .json, .sarif or .txt in the build directory. */
    @Parameter(property = "cachelint.output")
    private @Nullable String output;

    @Inject
    ReportMojo(MavenSession session, MavenProject current, MojoExecution execution, ToolchainManager toolchains) {
        super(session, current, execution, toolchains);
    }

    @Override
    Action action() {
        if (output == null) {
            return new Action.WriteReport(format, new File(outputFolder(), Action.WriteReport.defaultFileName(format)));
        }
        Path base = isFromCommandLine() ? currentFolder() : new ModuleFolders(current).base();
        return new Action.WriteReport(format, base.resolve(output).normalize().toFile());
    }
}
