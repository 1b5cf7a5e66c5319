package dev.cachelint.cli.lsp;

import com.google.gson.JsonPrimitive;
import dev.cachelint.scanner.Release;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.SaveOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WatchKind;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** Speaks the protocol. All work is done in one {@link WorkQueue}. */
public final class Server implements LanguageServer, TextDocumentService, WorkspaceService {
    static final String NAME = "cache-lint";

    private final WorkQueue queue = new WorkQueue();

    /** The version of each document as of the last message, which the workspace may not have reached yet. */
    private final Map<String, Integer> versions = new ConcurrentHashMap<>();

    private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
    private final LanguageClient client;
    private final Launcher<LanguageClient> launcher;
    private final Workspace workspace;
    private final Publisher publisher;
    private Abilities abilities = Abilities.of(new ClientCapabilities());
    private volatile boolean isShutDown;

    private Server(InputStream in, OutputStream out) {
        launcher = LSPLauncher.createServerLauncher(this, in, out);
        client = launcher.getRemoteProxy();
        workspace = new Workspace(
                problem -> client.showMessage(new MessageParams(MessageType.Error, NAME + ": " + problem)),
                queue::isOvertaken);
        publisher = new Publisher(client);
    }

    /** Serves until the editor says so or goes away, and gives the exit status that the protocol asks for. */
    public static int serve(InputStream in, OutputStream out) {
        Server server = new Server(in, out);
        Future<Void> listening = server.launcher.startListening();
        Thread watcher = new Thread(() -> {
            try {
                listening.get();
            } catch (InterruptedException | ExecutionException e) {
                System.err.println(NAME + ": " + e);
            }
            server.exit();
        });
        watcher.setDaemon(true);
        watcher.start();
        int status = server.exitStatus.join();
        server.queue.close();
        return status;
    }

    @Override
    @SuppressWarnings("deprecation") // Clients with one folder may send only rootUri.
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        abilities = Abilities.of(Objects.requireNonNullElseGet(params.getCapabilities(), ClientCapabilities::new));
        Stream<String> folders = params.getWorkspaceFolders() == null
                ? Stream.ofNullable(params.getRootUri())
                : params.getWorkspaceFolders().stream().map(WorkspaceFolder::getUri);
        folders.forEach(workspace::addFolder);
        return CompletableFuture.completedFuture(
                new InitializeResult(capabilities(), new ServerInfo(NAME, Release.version())));
    }

    private static ServerCapabilities capabilities() {
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Full);
        sync.setSave(new SaveOptions(false));
        CodeActionOptions actions = new CodeActionOptions(List.of(CodeActionKind.QuickFix, Actions.FIX_ALL));
        actions.setResolveProvider(true);
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(sync);
        capabilities.setCodeActionProvider(actions);
        capabilities.setHoverProvider(true);
        return capabilities;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Without watchers, the disk is still looked at on open and save.
    public void initialized(InitializedParams params) {
        if (abilities.watchesFiles()) {
            // A folder that is moved or deleted is reported by its own name alone.
            int comesOrGoes = WatchKind.Create | WatchKind.Delete;
            String inputs = "**/{*.java,*.yml,*.yaml,*.properties," + DiskState.GIT_IGNORE + ","
                    + String.join(",", DiskState.CONFIGURATION) + "}";
            client.registerCapability(new RegistrationParams(List.of(new Registration(
                    NAME,
                    "workspace/didChangeWatchedFiles",
                    new DidChangeWatchedFilesRegistrationOptions(List.of(
                            new FileSystemWatcher(Either.forLeft(inputs)),
                            new FileSystemWatcher(Either.forLeft("**/src/**"), comesOrGoes)))))));
        }
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        isShutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        exitStatus.complete(isShutDown ? 0 : 1);
    }

    @Override
    public void setTrace(SetTraceParams params) {}

    @Override
    public TextDocumentService getTextDocumentService() {
        return this;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return this;
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        TextDocumentItem item = params.getTextDocument();
        versions.put(item.getUri(), item.getVersion());
        change(() -> workspace.open(item.getUri(), item.getVersion(), item.getText()));
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        VersionedTextDocumentIdentifier id = params.getTextDocument();
        versions.put(id.getUri(), id.getVersion());
        change(() -> params.getContentChanges()
                .forEach(whole -> workspace.edit(id.getUri(), id.getVersion(), whole.getText())));
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        change(() -> workspace.save(params.getTextDocument().getUri()));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        versions.remove(params.getTextDocument().getUri());
        change(() -> workspace.close(params.getTextDocument().getUri()));
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        change(() -> workspace.changedOnDisk(
                params.getChanges().stream().map(FileEvent::getUri).toList()));
    }

    /** Settings are in the project's file, which all tools share. */
    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {}

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        return answer(
                params.getTextDocument().getUri(),
                file -> file.stream()
                        .flatMap(open -> actions(open).at(params.getRange(), params.getContext()).stream())
                        .map(Either::<Command, CodeAction>forRight)
                        .toList());
    }

    @Override
    public CompletableFuture<CodeAction> resolveCodeAction(CodeAction action) {
        if (action.getEdit() != null || !(action.getData() instanceof JsonPrimitive uri)) {
            return CompletableFuture.completedFuture(action);
        }
        return answer(uri.getAsString(), file -> {
            file.ifPresent(open -> action.setEdit(actions(open).allSafeFixes()));
            return action;
        });
    }

    private Actions actions(CheckedFile file) {
        return new Actions(file, abilities, workspace::buildFile);
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
        return answer(
                        params.getTextDocument().getUri(),
                        file -> file.flatMap(open -> open.explain(params.getPosition(), abilities.showsMarkdown())))
                .thenApply(hover -> hover.orElse(null));
    }

    /** A request's positions mean nothing in a later text, so one whose document has moved on is given no file. */
    private <T> CompletableFuture<T> answer(String uri, Function<Optional<CheckedFile>, T> work) {
        Integer asked = versions.get(uri);
        return queue.request(() -> work.apply(
                asked != null && asked.equals(versions.get(uri)) ? workspace.checked(uri) : Optional.empty()));
    }

    private void change(Runnable change) {
        queue.change(change, () -> {
            if (!isShutDown) {
                publisher.publish(workspace.diagnostics());
            }
        });
    }
}
