package dev.cachelint.scanner.syntax;

import dev.cachelint.configuration.ConfigurationFile;
import dev.cachelint.configuration.SyntaxError;
import dev.cachelint.engine.source.SourceFile;
import java.util.Optional;

/**
 * Why a file could not be read in full.
 *
 * @param line from 1, or 0 when it concerns the whole file
 */
public record Defect(int line, int column, String reason) {
    /** Parses the file, which is Java or configuration. */
    public static Optional<Defect> in(SourceFile file) {
        if (file instanceof ConfigurationFile configuration) {
            return configuration.parsed().error().map(error -> of(configuration, error));
        }
        file.unit();
        return ((JavaSource) file).defect();
    }

    public static Defect of(ConfigurationFile file, SyntaxError error) {
        return at(file.text(), error.offset(), error.reason() + ", so its TTLs are not checked");
    }

    static Defect ofFile(String reason) {
        return new Defect(0, 0, reason);
    }

    static Defect at(String text, int offset, String reason) {
        Lines lines = new Lines(text);
        return new Defect(lines.line(offset), lines.column(offset), reason);
    }
}
