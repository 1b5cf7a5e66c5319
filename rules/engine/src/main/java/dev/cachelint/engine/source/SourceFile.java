package dev.cachelint.engine.source;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.syntax.Unit;
import java.nio.file.Path;

/** A Java file, or a configuration file, which has no words and no model. The engine compares files by identity, and may call them from several threads. */
public interface SourceFile {
    /** Absolute and normalised. */
    Path path();

    /** The decoded text that spans index. */
    String text();

    default boolean isJava() {
        return true;
    }

    /** False where the front end has one parser for all files, so that threads would only wait for each other. */
    default boolean parsesInParallel() {
        return true;
    }

    /** Asked of every file and often, so keep it. */
    Vocabulary vocabulary();

    /**
     * The model, lowered when first asked for and the same instance from then on. A file that does not parse gives
     * {@link Unit#EMPTY}, and the front end reports it.
     */
    Unit unit();
}
