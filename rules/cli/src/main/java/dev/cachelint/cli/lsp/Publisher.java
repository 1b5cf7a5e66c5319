package dev.cachelint.cli.lsp;

import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;

/** Sends the editor only what differs from what it has. */
final class Publisher {
    private final LanguageClient client;
    private Map<String, PublishDiagnosticsParams> sent = Map.of();

    Publisher(LanguageClient client) {
        this.client = client;
    }

    void publish(Map<String, PublishDiagnosticsParams> byUri) {
        // These go first: the editor may spell a file's URI in its own way, and take both spellings for one file.
        sent.forEach((uri, earlier) -> {
            if (!byUri.containsKey(uri) && !earlier.getDiagnostics().isEmpty()) {
                client.publishDiagnostics(new PublishDiagnosticsParams(uri, List.of()));
            }
        });
        byUri.forEach((uri, file) -> {
            if (!file.equals(sent.get(uri))) {
                client.publishDiagnostics(file);
            }
        });
        sent = byUri;
    }
}
