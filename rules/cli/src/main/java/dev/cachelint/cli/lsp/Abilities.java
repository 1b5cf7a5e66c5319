package dev.cachelint.cli.lsp;

import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;

/** What an editor said that it can do. */
record Abilities(boolean watchesFiles, boolean checksVersions, boolean resolvesEdits, boolean showsMarkdown) {
    static Abilities of(ClientCapabilities client) {
        Optional<WorkspaceClientCapabilities> workspace = Optional.ofNullable(client.getWorkspace());
        Optional<TextDocumentClientCapabilities> document = Optional.ofNullable(client.getTextDocument());
        return new Abilities(
                workspace
                        .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
                        .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
                        .orElse(false),
                workspace
                        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                        .map(WorkspaceEditCapabilities::getDocumentChanges)
                        .orElse(false),
                document.map(TextDocumentClientCapabilities::getCodeAction)
                        .filter(actions -> Boolean.TRUE.equals(actions.getDataSupport()))
                        .map(CodeActionCapabilities::getResolveSupport)
                        .map(support -> support.getProperties().contains("edit"))
                        .orElse(false),
                document.map(TextDocumentClientCapabilities::getHover)
                        .map(HoverCapabilities::getContentFormat)
                        .map(formats -> formats.contains(MarkupKind.MARKDOWN))
                        .orElse(false));
    }
}
