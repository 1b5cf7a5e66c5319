package dev.cachelint.cli.lsp;

import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.policy.settings.SettingsException;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.ProjectReader;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.syntax.Defect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/**
 * A project with the editor's texts laid over its files.
 *
 * <p>A text that does not parse is not laid over: the last one that did stays, so a half-typed line in a wrapper takes
 * no finding from its callers, and gives them none.
 */
final class LiveProject {
    /**
     * An open document.
     *
     * @param path the name by which the project knows it
     * @param parsed its last text that parsed
     * @param defect why its present text does not
     */
    private record Overlay(Document document, Path path, Optional<String> parsed, Optional<Defect> defect) {}

    private final Path root;
    private final Consumer<String> onProblem;
    private final BooleanSupplier isOvertaken;
    private final Map<String, Overlay> overlays = new HashMap<>();
    private DiskState disk;

    /** The files that the scanner's own walk last found. */
    private Set<Path> walked = Set.of();

    /** Absent while the settings or the baseline are wrong. */
    private @Nullable Project project;

    private @Nullable Project reported;
    private Report report = Report.EMPTY;

    LiveProject(Path root, Consumer<String> onProblem, BooleanSupplier isOvertaken) {
        this.isOvertaken = isOvertaken;
        this.root = root;
        this.onProblem = onProblem;
        this.disk = DiskState.of(root);
        read();
    }

    Path root() {
        return root;
    }

    private void read() {
        try {
            Project fresh =
                    new ProjectReader(Policy.load(root)).forEditor(isOvertaken).read();
            walked = Stream.concat(fresh.files().stream(), fresh.configuration().files().stream())
                    .map(SourceFile::path)
                    .collect(Collectors.toSet());
            for (Overlay overlay : overlays.values()) {
                if (overlay.parsed.isPresent()) {
                    fresh = fresh.withText(overlay.path, overlay.parsed.get());
                }
            }
            project = fresh;
        } catch (SettingsException e) {
            project = null;
            onProblem.accept(String.valueOf(e.getMessage()));
        }
    }

    /** A file that the editor reported has changed, even if its size and time have not. */
    void followDisk(Set<Path> reported) {
        DiskState before = disk;
        disk = DiskState.of(root);
        List<Path> changed = Stream.concat(
                        disk.differences(before).stream(), reported.stream().filter(disk::has))
                .distinct()
                .filter(file -> overlays.values().stream().noneMatch(overlay -> overlay.path.equals(file)))
                .toList();
        // Whether a new file belongs to the project is for the scanner's own walk to say.
        if (changed.stream()
                .anyMatch(file -> DiskState.isConfiguration(file) || (project != null && !before.has(file)))) {
            read();
        } else {
            changed.forEach(this::reread);
        }
    }

    private void reread(Path file) {
        if (project != null && project.source(file).isPresent()) {
            project = project.reread(file);
        }
    }

    /** Takes these as the open documents. */
    void follow(List<Document> documents) {
        for (Overlay overlay : List.copyOf(overlays.values())) {
            if (documents.stream().noneMatch(document -> document.uri().equals(overlay.document.uri()))) {
                overlays.remove(overlay.document.uri());
                if (project != null
                        && Files.exists(overlay.path)
                        && !walked.contains(overlay.path)
                        && project.source(overlay.path).isPresent()) {
                    // Such as a copy in a hidden or ignored folder, which counted only while it was open.
                    read();
                } else {
                    reread(overlay.path);
                }
            }
        }
        documents.forEach(document -> overlays.compute(document.uri(), (uri, earlier) -> layOver(document, earlier)));
    }

    private Overlay layOver(Document document, @Nullable Overlay earlier) {
        if (earlier != null && earlier.document.text().equals(document.text())) {
            return new Overlay(document, earlier.path, earlier.parsed, earlier.defect);
        }
        Path path = earlier == null ? knownName(document.path()) : earlier.path;
        Optional<Project> changed = Optional.ofNullable(project).map(now -> now.withText(path, document.text()));
        Optional<Defect> defect = Defect.in(
                changed.flatMap(next -> next.source(path)).orElseGet(() -> Document.source(path, document.text())));
        if (defect.isPresent()) {
            return new Overlay(document, path, earlier == null ? Optional.empty() : earlier.parsed, defect);
        }
        project = changed.orElse(null);
        return new Overlay(document, path, Optional.of(document.text()), Optional.empty());
    }

    /** A file that is opened through a link must not become a second copy of its classes. */
    private Path knownName(Path file) {
        try {
            Path real = root.resolve(root.toRealPath().relativize(file.toRealPath()))
                    .normalize();
            return project != null && project.source(real).isPresent() ? real : file;
        } catch (IOException | IllegalArgumentException e) {
            // It is not saved yet, or lies on another drive.
            return file;
        }
    }

    private Report report() {
        if (!Objects.equals(project, reported)) {
            // Let go first, or the collector would copy the old analysis about while the new one runs.
            reported = null;
            report = Report.EMPTY;
            if (project != null) {
                report = project.check(List.of(root));
            }

            reported = project;
        }
        return report;
    }

    /** The open documents come first. */
    List<PublishDiagnosticsParams> diagnostics() {
        Map<Path, String> uris = new HashMap<>();
        overlays.forEach((uri, overlay) -> uris.put(overlay.path, uri));
        Marks marks =
                new Marks(report(), file -> uris.getOrDefault(file, file.toUri().toString()));
        List<PublishDiagnosticsParams> files = new ArrayList<>();
        overlays.forEach((uri, overlay) ->
                files.add(new PublishDiagnosticsParams(uri, marksOf(overlay, marks), overlay.document.version())));
        marks.files().stream()
                .filter(file -> !uris.containsKey(file))
                .forEach(file ->
                        files.add(new PublishDiagnosticsParams(file.toUri().toString(), marks.in(file))));
        return files;
    }

    private List<org.eclipse.lsp4j.Diagnostic> marksOf(Overlay overlay, Marks marks) {
        if (overlay.defect.isEmpty()) {
            return marks.in(overlay.path);
        }
        List<org.eclipse.lsp4j.Diagnostic> kept = marks.movedTo(overlay.path, overlay.document.text());
        // While typing goes on, syntax errors are for the editor's Java support to show.
        if (!overlay.document.isEdited() && project != null && project.policy().covers(overlay.path)) {
            kept.add(Marks.of(overlay.defect.get()));
        }
        return kept;
    }

    Optional<CheckedFile> checked(String uri) {
        Overlay overlay = overlays.get(uri);
        Project now = project;
        if (now == null || overlay == null || overlay.defect.isPresent()) {
            return Optional.empty();
        }
        return now.source(overlay.path)
                .map(source -> new CheckedFile(overlay.document, now, source, findingsIn(source)));
    }

    private List<Diagnostic> findingsIn(SourceFile source) {
        return report().diagnostics().stream()
                .filter(found -> found.finding().location().file().equals(source))
                .toList();
    }
}
