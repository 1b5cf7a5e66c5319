package dev.cachelint.cli.lsp;

import dev.cachelint.configuration.ConfigurationFile;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.syntax.JavaSource;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file as the editor holds it.
 *
 * @param uri in the editor's own spelling
 * @param isEdited whether it has changed since it was opened or saved
 */
record Document(String uri, Path path, int version, String text, boolean isEdited) {
    /** Nothing for what is no file, such as a class in a jar or a side of a diff. */
    static Optional<Path> pathOf(String uri) {
        if (!uri.startsWith("file:")) {
            return Optional.empty();
        }
        // Eclipse leaves letters that are not ASCII unescaped, which Path refuses.
        return Optional.of(Path.of(URI.create(URI.create(uri).toASCIIString())).normalize());
    }

    /** A Java file or a configuration file, as its name says, with this text. */
    static SourceFile source(Path path, String text) {
        return path.toString().endsWith(".java") ? JavaSource.of(path, text) : ConfigurationFile.of(path, text);
    }
}
