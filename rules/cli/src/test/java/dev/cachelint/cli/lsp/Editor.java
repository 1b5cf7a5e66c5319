package dev.cachelint.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.testing.Await;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor that talks to a server in this process, through pipes. Each step waits until the server is done. */
final class Editor implements LanguageClient, AutoCloseable {
    final List<PublishDiagnosticsParams> published = new CopyOnWriteArrayList<>();
    final List<String> messages = new CopyOnWriteArrayList<>();
    final List<Registration> registrations = new CopyOnWriteArrayList<>();
    final LanguageServer server;

    private final Map<String, List<Diagnostic>> shown = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Integer> status;
    private final Pipe toServer = Pipe.open();
    private final Pipe toEditor = Pipe.open();
    private int version;

    Editor(Path folder, ClientCapabilities capabilities) throws IOException {
        status = CompletableFuture.supplyAsync(
                () -> Server.serve(
                        Channels.newInputStream(toServer.source()), Channels.newOutputStream(toEditor.sink())),
                threads);
        Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                this,
                Channels.newInputStream(toEditor.source()),
                Channels.newOutputStream(toServer.sink()),
                threads,
                null);
        assertThat(launcher.startListening()).isNotDone();
        server = launcher.getRemoteProxy();
        InitializeParams hello = new InitializeParams();
        hello.setCapabilities(capabilities);
        hello.setWorkspaceFolders(List.of(new WorkspaceFolder(uri(folder), "project")));
        assertThat(await(server.initialize(hello)).getServerInfo().getName()).isEqualTo("cache-lint");
        server.initialized(new InitializedParams());
    }

    static <T> T await(CompletableFuture<T> reply) {
        return reply.orTimeout(1, TimeUnit.MINUTES).join();
    }

    static String uri(Path file) {
        return file.toUri().toString();
    }

    void open(Path file) throws IOException {
        open(uri(file), Files.readString(file));
    }

    void open(String uri, String text) {
        server.getTextDocumentService()
                .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "java", ++version, text)));
        settle();
    }

    /** Waits for nothing. */
    void startTyping(Path file, String text) {
        server.getTextDocumentService()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(uri(file), ++version),
                        List.of(new TextDocumentContentChangeEvent(text))));
    }

    void type(Path file, String text) {
        startTyping(file, text);
        Await.until(
                "the edit is answered",
                () -> published.stream().anyMatch(each -> Objects.equals(each.getVersion(), version)));
        settle();
    }

    void saved(Path file) {
        server.getTextDocumentService().didSave(new DidSaveTextDocumentParams(new TextDocumentIdentifier(uri(file))));
        settle();
    }

    void close(Path file) {
        server.getTextDocumentService().didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri(file))));
        settle();
    }

    void noticed(Path file) {
        server.getWorkspaceService()
                .didChangeWatchedFiles(
                        new DidChangeWatchedFilesParams(List.of(new FileEvent(uri(file), FileChangeType.Changed))));
        settle();
    }

    /** The server works in order. Its refresh may queue behind the first request, but not behind the second. */
    private void settle() {
        for (int i = 0; i < 2; i++) {
            assertThat(hover("untitled:none", new Position(0, 0))).isNull();
        }
    }

    Hover hover(String uri, Position position) {
        return await(server.getTextDocumentService().hover(new HoverParams(new TextDocumentIdentifier(uri), position)));
    }

    List<CodeAction> actions(Path file, int line, String... only) {
        Position cursor = new Position(line, 0);
        CodeActionParams request = new CodeActionParams(
                new TextDocumentIdentifier(uri(file)),
                new Range(cursor, cursor),
                new CodeActionContext(List.of(), only.length == 0 ? null : List.of(only)));
        return await(server.getTextDocumentService().codeAction(request)).stream()
                .map(Either::getRight)
                .toList();
    }

    List<Diagnostic> diagnostics(Path file) {
        return shown.getOrDefault(uri(file), List.of());
    }

    /** Each as its rule, or its severity if it has none, and its line from 0. */
    List<String> marks(Path file) {
        return diagnostics(file).stream()
                .map(mark -> (mark.getCode() == null
                                ? mark.getSeverity()
                                : mark.getCode().get()) + "@"
                        + mark.getRange().getStart().getLine())
                .toList();
    }

    static String applied(CodeAction action, String text) {
        WorkspaceEdit whole = action.getEdit();
        List<TextEdit> edits = whole.getDocumentChanges() == null
                ? whole.getChanges().values().iterator().next()
                : whole.getDocumentChanges().get(0).getLeft().getEdits().stream()
                        .map(Either::getLeft)
                        .toList();
        List<Integer> starts = new ArrayList<>(List.of(0));
        Pattern.compile("\r\n|\r|\n").matcher(text).results().forEach(ending -> starts.add(ending.end()));
        Function<Position, Integer> offset = position -> starts.get(position.getLine()) + position.getCharacter();
        StringBuilder result = new StringBuilder(text);
        for (int i = edits.size() - 1; i >= 0; i--) {
            Range range = edits.get(i).getRange();
            result.replace(
                    offset.apply(range.getStart()),
                    offset.apply(range.getEnd()),
                    edits.get(i).getNewText());
        }
        return result.toString();
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams file) {
        shown.put(file.getUri(), file.getDiagnostics());
        published.add(file);
    }

    @Override
    public void showMessage(MessageParams message) {
        messages.add(message.getMessage());
    }

    @Override
    public CompletableFuture<Void> registerCapability(RegistrationParams params) {
        registrations.addAll(params.getRegistrations());
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        throw new AssertionError("The server asks nothing");
    }

    @Override
    public void logMessage(MessageParams message) {}

    @Override
    public void telemetryEvent(Object event) {}

    @Override
    public void close() throws IOException {
        await(server.shutdown());
        server.exit();
        assertThat(await(status)).isZero();
        toServer.sink().close();
        toEditor.sink().close();
        threads.shutdown();
    }
}
