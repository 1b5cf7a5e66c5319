package dev.cachelint.engine.policy.baseline;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.syntax.Lexer;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Accepted findings, sorted. A fault that occurs twice is listed twice. */
public record Baseline(List<Entry> entries) {
    public static final String FILE_NAME = "cache-lint.baseline";
    public static final Baseline EMPTY = new Baseline(List.of());

    private static final String VERSION = "version 1";
    private static final Pattern TRAILING_COMMENT = Pattern.compile("(?s)(?:[^|]*\\|){3}\\s*+.*?([ \\t]+#.*)");
    private static final String HEADER = """
        # Findings that cache-lint accepts for now. The baseline command writes this file.
        # path | rule | member | code
        """;

    public Baseline {
        entries = entries.stream().sorted(Comparator.comparing(Entry::line)).toList();
    }

    /**
     * What identifies a finding. It holds no position and no message, so that it outlives edits and releases.
     *
     * @param path from the root, with forward slashes
     * @param rule a name, which a later release may have added
     * @param code the start of the flagged code, without comments and layout
     */
    public record Entry(String path, String rule, String member, String code) {
        private static final int LONGEST_CODE = 160;
        private static final Pattern BLANKS = Pattern.compile("\\s+");
        private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}");
        private static final Pattern LAYOUT =
                Pattern.compile("(?<!\\p{javaJavaIdentifierPart}) | (?!\\p{javaJavaIdentifierPart})");

        public static Entry of(Path root, Finding finding) {
            return new Entry(
                    pathOf(root, finding.location().file().path()),
                    finding.rule().id(),
                    finding.member(),
                    compact(finding.location().text()));
        }

        /** A path as entries spell it. macOS may hand out accents decomposed. */
        public static String pathOf(Path root, Path file) {
            return Normalizer.normalize(
                    root.relativize(file).toString().replace(File.separatorChar, '/'), Normalizer.Form.NFC);
        }

        /** Empty if it was written on a system that allows a name which this one does not. */
        public Optional<Path> fileBelow(Path root) {
            try {
                return Optional.of(root.resolve(path).normalize());
            } catch (InvalidPathException e) {
                return Optional.empty();
            }
        }

        private static String compact(String code) {
            int[] kept = withoutLayout(code).codePoints().limit(LONGEST_CODE).toArray();
            return new String(kept, 0, kept.length).strip();
        }

        static String withoutLayout(String code) {
            String spaced = BLANKS.matcher(Lexer.withoutComments(code)).replaceAll(" ");
            return CONTROLS.matcher(LAYOUT.matcher(spaced).replaceAll("")).replaceAll("");
        }

        /** As it stands in the file. */
        public String line() {
            return escape(path) + " | " + rule + " | " + escape(member) + " | " + code;
        }

        private static String escape(String field) {
            return field.replace("%", "%25")
                    .replace("|", "%7C")
                    .replace("#", "%23")
                    .replace("\n", "%0A")
                    .replace("\r", "%0D")
                    .replaceFirst("^ ", "%20");
        }

        private static String unescape(String field) {
            return field.strip()
                    .replace("%20", " ")
                    .replace("%0D", "\r")
                    .replace("%0A", "\n")
                    .replace("%23", "#")
                    .replace("%7C", "|")
                    .replace("%25", "%");
        }
    }

    public static Baseline parse(String text) throws BaselineFormatException {
        List<Entry> entries = new ArrayList<>();
        boolean versioned = false;
        int number = 0;
        for (String written : text.replaceFirst("^\uFEFF", "").lines().toList()) {
            number++;
            String line = written.strip();
            if (isRemark(line)) {
                continue;
            }
            if (versioned) {
                entries.add(entry(line, number));
            } else if (line.equals(VERSION)) {
                versioned = true;
            } else {
                throw new BaselineFormatException(
                        number,
                        line.matches("version \\d+")
                                ? "this baseline has format " + line + "; upgrade cache-lint to read it"
                                : "expected '" + VERSION + "', in UTF-8");
            }
        }
        return new Baseline(entries);
    }

    /** A comment or an empty line. */
    static boolean isRemark(String line) {
        return line.isBlank() || line.strip().startsWith("#");
    }

    static Entry entry(String line, int number) throws BaselineFormatException {
        String[] fields = line.split("\\|", 4);
        if (fields.length < 4) {
            throw new BaselineFormatException(
                    number,
                    line.startsWith("<<<<<<<")
                            ? "resolve this merge conflict; keeping both sides is safe"
                            : "expected 'path | rule | member | code'");
        }
        return new Entry(
                Entry.unescape(fields[0]),
                fields[1].strip(),
                Entry.unescape(fields[2]),
                fields[3]
                        .substring(0, fields[3].length() - trailingComment(line).length())
                        .strip());
    }

    /** With the blanks before it. An entry's code has a space only between words, so never before a {@code #}. */
    static String trailingComment(String line) {
        Matcher comment = TRAILING_COMMENT.matcher(line);
        return comment.matches() ? comment.group(1) : "";
    }

    /** The file's content, to be saved as UTF-8. */
    public String text() {
        StringBuilder text = new StringBuilder(HEADER).append(VERSION).append('\n');
        entries.forEach(entry -> text.append(entry.line()).append('\n'));
        return text.toString();
    }
}
