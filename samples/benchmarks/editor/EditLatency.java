import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/**
 * Plays an editor against a new server process. Each edit adds or removes a fault, and counts as answered when the
 * diagnostics of its version arrive and show that. No edit is left out as a warm-up.
 */
public final class EditLatency implements LanguageClient {
    private static final int FILES = 20;
    private static final int EDITS_PER_FILE = 15;
    private static final long PAUSE_MILLIS = 100;
    private static final long MOST_SECONDS = 80;
    private static final String FAULT = "\nclass Probe%d { java.util.Random random = new java.util.Random(42); }\n";

    private final BlockingQueue<PublishDiagnosticsParams> published = new LinkedBlockingQueue<>();
    private int version;

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Project project = Project.open(Path.of(arguments[1]));
        List<JavaSource> files = cacheCode(project);
        long start = System.nanoTime();
        Process process = new ProcessBuilder(arguments[0], "lsp")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            EditLatency editor = new EditLatency();
            Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                    editor, process.getInputStream(), process.getOutputStream(), threads, null);
            launcher.startListening();
            LanguageServer server = launcher.getRemoteProxy();
            InitializeParams hello = new InitializeParams();
            hello.setCapabilities(new ClientCapabilities());
            hello.setWorkspaceFolders(
                    List.of(new WorkspaceFolder(project.root().toUri().toString(), "project")));
            server.initialize(hello).join();
            server.initialized(new InitializedParams());
            System.out.printf(Locale.ROOT, "%,d Java files%n", project.files().size());
            editor.measure(server, files, start);
            server.shutdown().join();
            server.exit();
            process.waitFor(10, TimeUnit.SECONDS);
        } finally {
            process.destroyForcibly();
            threads.shutdown();
        }
    }

    /** Files that speak of Redis, taken evenly from the project. */
    private static List<JavaSource> cacheCode(Project project) {
        List<JavaSource> all = project.files().stream()
                .filter(file -> !file.vocabulary().redisNames().isEmpty()
                        && project.policy().covers(file))
                .toList();
        if (all.isEmpty()) {
            throw new IllegalArgumentException("No source under " + project.root() + " mentions Redis");
        }
        int count = Math.min(FILES, all.size());
        return IntStream.range(0, count)
                .mapToObj(i -> all.get(i * all.size() / count))
                .toList();
    }

    private void measure(LanguageServer server, List<JavaSource> files, long start) throws InterruptedException {
        List<Double> millis = new ArrayList<>();
        for (JavaSource file : files) {
            String uri = file.path().toUri().toString();
            server.getTextDocumentService()
                    .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "java", ++version, file.text())));
            int own = answer();
            if (millis.isEmpty()) {
                System.out.printf(
                        Locale.ROOT, "start to first diagnostics: %.1f s%n", (System.nanoTime() - start) / 1e9);
            }
            for (int edit = 1; edit <= EDITS_PER_FILE; edit++) {
                Thread.sleep(PAUSE_MILLIS);
                int faults = edit % 2;
                String text = file.text() + (faults == 1 ? FAULT.formatted(version) : "// " + version);
                long sent = System.nanoTime();
                server.getTextDocumentService()
                        .didChange(new DidChangeTextDocumentParams(
                                new VersionedTextDocumentIdentifier(uri, ++version),
                                List.of(new TextDocumentContentChangeEvent(text))));
                if (answer() != own + faults) {
                    throw new IllegalStateException("The diagnostics do not follow the edit of " + file.path());
                }
                millis.add((System.nanoTime() - sent) / 1e6);
            }
            if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(MOST_SECONDS)) {
                break;
            }
        }
        Collections.sort(millis);
        System.out.printf(
                Locale.ROOT,
                "edit to diagnostics, %d edits in %d files: median %.0f ms, 95th percentile %.0f ms, slowest %.0f ms%n",
                millis.size(),
                millis.size() / EDITS_PER_FILE,
                percentile(millis, 50),
                percentile(millis, 95),
                percentile(millis, 100));
    }

    private static double percentile(List<Double> sorted, int percent) {
        return sorted.get((sorted.size() * percent + 99) / 100 - 1);
    }

    /** Waits for the diagnostics of the newest version, and counts them. */
    private int answer() throws InterruptedException {
        while (true) {
            PublishDiagnosticsParams file = published.poll(30, TimeUnit.SECONDS);
            if (file == null) {
                throw new IllegalStateException("The server does not answer");
            }
            if (Integer.valueOf(version).equals(file.getVersion())) {
                return file.getDiagnostics().size();
            }
        }
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams file) {
        published.add(file);
    }

    @Override
    public void showMessage(MessageParams message) {
        System.err.println(message.getMessage());
    }

    @Override
    public void logMessage(MessageParams message) {
        showMessage(message);
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void telemetryEvent(Object event) {}
}
