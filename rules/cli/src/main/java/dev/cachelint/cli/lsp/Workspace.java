package dev.cachelint.cli.lsp;

import dev.cachelint.engine.policy.settings.ProjectRoot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** The open documents, each in its project. A project is read when the first of its files is opened. */
final class Workspace {
    private final Consumer<String> onProblem;
    private final BooleanSupplier isOvertaken;
    private final List<Path> folders = new ArrayList<>();
    private final Map<Path, LiveProject> byRoot = new LinkedHashMap<>();
    private final Map<String, Document> documents = new LinkedHashMap<>();
    /** They are not checked, but a fix may edit one. */
    private final Map<String, Document> buildFiles = new HashMap<>();

    private final Map<String, LiveProject> homes = new HashMap<>();
    private final Set<Path> reported = new HashSet<>();
    private boolean diskMayDiffer;

    /** An analysis gives up when the test says that a newer change is waiting. */
    Workspace(Consumer<String> onProblem, BooleanSupplier isOvertaken) {
        this.isOvertaken = isOvertaken;
        this.onProblem = onProblem;
    }

    void addFolder(String uri) {
        Document.pathOf(uri).ifPresent(folders::add);
    }

    void open(String uri, int version, String text) {
        Document.pathOf(uri).ifPresent(path -> {
            Document document = new Document(uri, path, version, text, false);
            if (DiskState.isSource(path)) {
                documents.put(uri, document);
                distrustDisk();
            } else if (DiskState.isConfiguration(path)) {
                buildFiles.put(uri, document);
            }
        });
    }

    void edit(String uri, int version, String text) {
        (buildFiles.containsKey(uri) ? buildFiles : documents)
                .computeIfPresent(uri, (same, old) -> new Document(uri, old.path(), version, text, true));
    }

    void save(String uri) {
        documents.computeIfPresent(uri, (same, old) -> new Document(uri, old.path(), old.version(), old.text(), false));
        distrustDisk();
    }

    void close(String uri) {
        documents.remove(uri);
        buildFiles.remove(uri);
        homes.remove(uri);
    }

    void changedOnDisk(List<String> uris) {
        uris.forEach(uri -> Document.pathOf(uri).ifPresent(reported::add));
        distrustDisk();
    }

    /** Not every editor watches files, so opening and saving count as signs too. */
    private void distrustDisk() {
        diskMayDiffer = true;
    }

    /** By URI: for every open document, and every other file that has something to show. */
    Map<String, PublishDiagnosticsParams> diagnostics() {
        catchUp();
        Map<String, PublishDiagnosticsParams> all = new LinkedHashMap<>();
        byRoot.values()
                .forEach(project ->
                        project.diagnostics().forEach(file -> all.merge(file.getUri(), file, Workspace::openOne)));
        return all;
    }

    /** A project within another's folder is read by both, and only its own has the unsaved text. */
    private static PublishDiagnosticsParams openOne(PublishDiagnosticsParams first, PublishDiagnosticsParams second) {
        return second.getVersion() == null ? first : second;
    }

    /** Nothing for a document that is skipped, or does not parse now. */
    Optional<CheckedFile> checked(String uri) {
        catchUp();
        return Optional.ofNullable(homes.get(uri)).flatMap(project -> project.checked(uri));
    }

    Optional<Document> buildFile(Path file) {
        return buildFiles.values().stream()
                .filter(document -> document.path().equals(file))
                .findFirst();
    }

    private void catchUp() {
        if (diskMayDiffer) {
            diskMayDiffer = false;
            byRoot.values().forEach(project -> project.followDisk(reported));
            reported.clear();
            // A new settings file or POM moves a root.
            documents.forEach((uri, document) -> homes.put(
                    uri,
                    byRoot.computeIfAbsent(
                            rootOf(document.path()), root -> new LiveProject(root, onProblem, isOvertaken))));
            byRoot.values().removeIf(this::isSuperseded);
        }
        for (LiveProject project : byRoot.values()) {
            project.follow(documents.values().stream()
                    .filter(document -> project.equals(homes.get(document.uri())))
                    .toList());
        }
    }

    /** A project with no open file stays, so that its findings do, unless it could report another's files too. */
    private boolean isSuperseded(LiveProject project) {
        return !homes.containsValue(project)
                && homes.values().stream()
                        .anyMatch(other -> other.root().startsWith(project.root())
                                || project.root().startsWith(other.root()));
    }

    /** With no settings or build file, the editor's folder stands for the one given on the command line. */
    private Path rootOf(Path file) {
        Path root = ProjectRoot.of(file);
        if (DiskState.isConfigured(root)) {
            return root;
        }
        return folders.stream()
                .filter(root::startsWith)
                .max(Comparator.comparingInt(Path::getNameCount))
                .orElse(root);
    }
}
