package dev.cachelint.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.report.Format;
import dev.cachelint.scanner.report.Wording;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Writes the findings to a file: by default one HTML page, which also lists every TTL. Findings do not fail this goal.
 */
@Mojo(name = "report", defaultPhase = LifecyclePhase.PROCESS_SOURCES, threadSafe = true)
public final class ReportMojo extends Goal {
    /** The kind of report: html, sarif, github or text. */
    @Parameter(property = "cachelint.format", defaultValue = "html")
    private String format = "html";

    /** The file to write. The default is cache-lint.html, .sarif or .txt in the build directory. */
    @Parameter(property = "cachelint.output")
    private @Nullable String output;

    @Inject
    ReportMojo(MavenSession session, MavenProject current, MojoExecution execution) {
        super(session, current, execution);
    }

    @Override
    void run(List<MavenProject> modules, Index index) throws MojoExecutionException, MojoFailureException {
        Format kind = kind();
        Path file = file(kind);
        String shown = Wording.path(currentFolder(), file);
        if (shown.endsWith(".java")) {
            throw new MojoFailureException("cachelint.output would overwrite the source file " + shown);
        }
        Report report = index.targets(modules).stream().map(Target::check).reduce(Report.EMPTY, Report::plus);
        write(file, kind.render(report, currentFolder()).getBytes(UTF_8));
        getLog().info("Wrote " + shown + " with "
                + Wording.count(report.diagnostics().size(), "finding") + ".");
        report.notices().stream().filter(index::isNews).forEach(this::log);
        if (!report.isComplete()) {
            throw new MojoFailureException("The report is incomplete; mend or exclude the files above.");
        } else if (!report.sawJava()) {
            sayNoJava();
        }
    }

    private Format kind() throws MojoFailureException {
        try {
            return Spelling.choice("format", format, Format.values());
        } catch (IllegalArgumentException e) {
            throw new MojoFailureException("cachelint.format: " + e.getMessage());
        }
    }

    private Path file(Format kind) {
        if (output != null) {
            Path base = isFromCommandLine() ? currentFolder() : new SourceFolders(current).base();
            return base.resolve(output).normalize();
        }
        String extension = switch (kind) {
            case HTML -> "html";
            case SARIF -> "sarif";
            case TEXT, GITHUB -> "txt";
        };
        return outputFolder().resolve("cache-lint." + extension);
    }
}
