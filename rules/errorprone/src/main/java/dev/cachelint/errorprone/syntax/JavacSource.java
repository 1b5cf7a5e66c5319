package dev.cachelint.errorprone.syntax;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Unit;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file of a compilation. It keeps its text, since patch mode rewrites files while javac runs. */
public final class JavacSource implements SourceFile {
    private final Path path;
    private final String text;
    private final Vocabulary vocabulary;
    private final Parser parser;
    private @Nullable Unit unit;
    private @Nullable Throwable fault;

    public JavacSource(Path path, String text, Parser parser) {
        this.path = path;
        this.text = text;
        this.vocabulary = Vocabulary.of(text);
        this.parser = parser;
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public String text() {
        return text;
    }

    @Override
    public Vocabulary vocabulary() {
        return vocabulary;
    }

    @Override
    public boolean parsesInParallel() {
        return false;
    }

    @Override
    public synchronized Unit unit() {
        if (unit == null) {
            try {
                unit = parser.parse(path, text);
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                unit = Unit.EMPTY;
                fault = e;
            }
        }
        return unit;
    }

    /** Why {@link #unit} came out empty, if it did. */
    public synchronized Optional<Throwable> fault() {
        return Optional.ofNullable(fault);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
