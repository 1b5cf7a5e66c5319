package dev.cachelint.scanner.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.policy.suppression.Suppressions;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Unit;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Java file that is parsed when first needed. Safe to share between threads. */
public final class JavaSource implements SourceFile {
    private final Path path;
    private final Charset encoding;
    private final Vocabulary vocabulary;
    private final boolean maySuppress;
    private final boolean isFromDisk;
    private @Nullable String text;
    private @Nullable Lines lines;
    private @Nullable Unit unit;
    private @Nullable Defect defect;
    private volatile boolean hasBrokenBody;

    private JavaSource(Path path, Charset encoding, FileText content, boolean isFromDisk) {
        this.path = path.toAbsolutePath().normalize();
        this.encoding = encoding;
        this.vocabulary = Vocabulary.of(content.text());
        this.maySuppress = Suppressions.mayBeIn(content.text());
        this.isFromDisk = isFromDisk;
        this.text = isFromDisk ? null : content.text();
        this.defect = content.defect();
    }

    /** A file with this text, whatever is on disk. It is parsed whole, so {@link #unit} finds any syntax error. */
    public static JavaSource of(Path path, String text) {
        return of(path, text, UTF_8);
    }

    public static JavaSource of(Path path, String text, Charset encoding) {
        return new JavaSource(path, encoding, FileText.of(text), false);
    }

    /**
     * Keeps only the file's words, and reads it again if its text is needed. A method's body is parsed when it is asked
     * for. A failure becomes the file's {@link #defect}.
     */
    public static JavaSource read(Path path, Charset encoding) {
        return new JavaSource(path, encoding, FileText.read(path, encoding), true);
    }

    @Override
    public Path path() {
        return path;
    }

    public Charset encoding() {
        return encoding;
    }

    /** With its byte order mark and line endings, so that it encodes back to the file's bytes. */
    @Override
    public synchronized String text() {
        if (text == null) {
            FileText content = FileText.read(path, encoding);
            text = content.text();
            defect = content.defect();
        }
        return text;
    }

    public synchronized Lines lines() {
        if (lines == null) {
            lines = new Lines(text());
        }
        return lines;
    }

    @Override
    public Vocabulary vocabulary() {
        return vocabulary;
    }

    /** False when the file surely holds no suppression. */
    public boolean maySuppress() {
        return maySuppress;
    }

    @Override
    public synchronized Unit unit() {
        if (unit == null) {
            String source = text();
            String name = String.valueOf(path.getFileName()).replace(".java", "");
            try {
                unit = isFromDisk && !maySuppress
                        ? new LazyBodies(source, name, this::withdraw).unit()
                        : Parser.parse(source, name);
            } catch (Unparsable e) {
                return discard(e);
            }
        }
        return unit;
    }

    private void withdraw(Unparsable e) {
        discard(e);
        hasBrokenBody = true;
    }

    /** Whether a syntax error came to light after {@link #unit} had given a model. It gives an empty one since. */
    public boolean hasBrokenBody() {
        return hasBrokenBody;
    }

    private synchronized Unit discard(Unparsable e) {
        unit = Unit.EMPTY;
        // A wrong encoding is the likelier cause, so it stays.
        defect = defect == null ? Defect.at(text(), e.offset, e.reason) : defect;
        return unit;
    }

    public synchronized boolean isParsed() {
        return unit != null;
    }

    /** What has gone wrong so far. A syntax error shows only once {@link #unit} was called. */
    public synchronized Optional<Defect> defect() {
        return Optional.ofNullable(defect);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
