package dev.cachelint.scanner.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.cachelint.scanner.report.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes as a patch. Like git, it sees a file as bytes in lines that end in LF. */
public final class UnifiedDiff {
    private static final int CONTEXT_LINES = 3;
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\x00-\\x1F\"\\\\]");

    private final List<FileChange> changes;
    private final Path folder;

    UnifiedDiff(List<FileChange> changes, Path base) {
        this.changes = changes;
        Path common = real(base);
        for (FileChange change : changes) {
            // git takes no path that leads upwards, or through a link.
            Path file = real(change.path());
            while (!file.startsWith(common) && common.getParent() != null) {
                common = common.getParent();
            }
        }
        this.folder = common.equals(real(base)) ? base : common;
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the paths are relative to: the base, or the nearest folder above it that holds all the files. */
    public Path folder() {
        return folder;
    }

    /** Each file's lines are in that file's encoding, so these bytes must reach git as they are. */
    public byte[] bytes() {
        return render(FileChange::encoding).getBytes(ISO_8859_1);
    }

    /** To be read, as in a log. It is the same as {@link #bytes} where all files are in UTF-8. */
    public String text() {
        return new String(render(change -> UTF_8).getBytes(ISO_8859_1), UTF_8);
    }

    private String render(Function<FileChange, Charset> encoding) {
        StringBuilder diff = new StringBuilder();
        for (FileChange change : changes) {
            String name = octets(Wording.path(real(folder), real(change.path())), UTF_8);
            List<String> before = lines(octets(change.before(), encoding.apply(change)));
            List<String> after = lines(octets(change.after(), encoding.apply(change)));
            UnifiedDiffUtils.generateUnifiedDiff(
                            header("a/" + name),
                            header("b/" + name),
                            before,
                            DiffUtils.diff(before, after),
                            CONTEXT_LINES)
                    .forEach(line -> diff.append(line).append('\n'));
        }
        return diff.toString();
    }

    /** One character for each byte. */
    private static String octets(String text, Charset encoding) {
        return new String(text.getBytes(encoding), ISO_8859_1);
    }

    private static List<String> lines(String text) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        String last = lines.remove(lines.size() - 1);
        if (!last.isEmpty()) {
            lines.add(last + "\n\\ No newline at end of file");
        }
        return lines;
    }

    private static String header(String name) {
        Matcher special = NEEDS_ESCAPE.matcher(name);
        if (special.find()) {
            return '"'
                    + special.replaceAll(
                            match -> "\\\\%03o".formatted((int) match.group().charAt(0)))
                    + '"';
        }
        return name.contains(" ") ? name + "\t" : name;
    }
}
