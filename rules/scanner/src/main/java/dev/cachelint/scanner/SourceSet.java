package dev.cachelint.scanner;

import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.source.Dependencies;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A source folder as a build tool knows it.
 *
 * @param encoding the module's own; the settings win over it
 * @param dependencies added to what the scanner sees for itself
 */
public record SourceSet(Path folder, Origin origin, Optional<Charset> encoding, Dependencies dependencies) {
    public SourceSet {
        folder = folder.toAbsolutePath().normalize();
    }
}
