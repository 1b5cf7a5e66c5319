package dev.cachelint.scanner.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.policy.settings.Pom;
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.scanner.Release;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Declares the runtime library in a module's build file. It only inserts, so every other byte stays. */
public final class RuntimeDependency {
    private static final String GROUP = "dev.cachelint";
    private static final String ARTIFACT = "cache-lint-runtime";
    private static final Pattern NEW_LINE = Pattern.compile("\r\n|\n|\r");
    private static final Pattern INDENTATION = Pattern.compile("(?m)^([ \\t]+)[<\\w]");

    private final Path file;
    private final Charset encoding;
    private final String text;
    private final String newLine;
    private final String step;

    private RuntimeDependency(Path file, byte[] bytes) {
        this.file = file;
        // What is inserted is ASCII, and Latin-1 gives back the bytes of any other encoding that extends it.
        this.encoding = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes) ? UTF_8 : ISO_8859_1;
        this.text = new String(bytes, encoding);
        this.newLine = NEW_LINE.matcher(text)
                .results()
                .findFirst()
                .map(MatchResult::group)
                .orElse("\n");
        this.step = INDENTATION
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .min(Comparator.comparingInt(String::length))
                .orElse("    ");
    }

    /** The module's POM or Gradle script, if it has one. */
    static Optional<Path> buildFile(Path module) {
        return Stream.of(Pom.FILE_NAME, "build.gradle", "build.gradle.kts")
                .map(module::resolve)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** The change that gives a source file of this module the library. */
    public static FileChange addedFor(Path source, Path module) throws FileChange.Refused {
        return addedFor(source, module, file -> Optional.empty());
    }

    /** The same, where an editor may hold another text of the build file than the disk does. */
    public static FileChange addedFor(Path source, Path module, Function<Path, Optional<String>> openText)
            throws FileChange.Refused {
        Path file = buildFile(module).orElseThrow(() -> new FileChange.Refused("the module has no build file"));
        if (Files.exists(module.resolve("src/main/java/module-info.java"))) {
            throw new FileChange.Refused("module-info.java must require it too");
        }
        // A Gradle project needs no script of its own, and does not inherit the dependencies of the one above.
        if (!file.endsWith(Pom.FILE_NAME) && !source.startsWith(module.resolve("src"))) {
            throw new FileChange.Refused("the file's Gradle project has no script of its own");
        }
        Optional<String> open = openText.apply(file);
        try {
            RuntimeDependency build = new RuntimeDependency(
                    file, open.isPresent() ? open.get().getBytes(UTF_8) : Files.readAllBytes(file));
            String after = file.endsWith(Pom.FILE_NAME) ? build.inPom() : build.inScript();
            FileChange change = new FileChange(file, build.encoding, build.text, after);
            change.verifyWritable();
            return change;
        } catch (IOException e) {
            throw new FileChange.Refused(file.getFileName() + " cannot be read (" + e + ")");
        }
    }

    /** The lines to add by hand. */
    static List<String> declaration(Path buildFile) {
        return buildFile.toString().contains("build.gradle")
                ? List.of("implementation(\"" + coordinates() + "\")")
                : element("  ");
    }

    private static String coordinates() {
        return GROUP + ":" + ARTIFACT + ":" + Release.version();
    }

    private static List<String> element(String step) {
        return List.of(
                "<dependency>",
                step + "<groupId>" + GROUP + "</groupId>",
                step + "<artifactId>" + ARTIFACT + "</artifactId>",
                step + "<version>" + Release.version() + "</version>",
                "</dependency>");
    }

    /** A closing tag may also stand in a comment, a profile or a plugin, so the parser judges each place. */
    private String inPom() throws FileChange.Refused {
        Pom pom = Pom.parse(text.getBytes(encoding));
        if (declares(pom)) {
            throw new FileChange.Refused("the POM has it already, in a scope that main code cannot use");
        }
        List<String> dependency = element(step);
        List<String> list = block("<dependencies>", dependency, "</dependencies>");
        Stream<String> attempts = pom.all("dependencies").findAny().isEmpty()
                ? all("</project\\s*>").map(end -> withLinesBefore(end.start(), list))
                : Stream.concat(
                        all("</dependencies\\s*>").map(end -> withLinesBefore(end.start(), dependency)),
                        all("<dependencies\\s*/>")
                                .map(empty -> text.substring(0, empty.start())
                                        + String.join(newLine + step, list)
                                        + text.substring(empty.end())));
        return attempts.filter(attempt -> declares(Pom.parse(attempt.getBytes(encoding))))
                .findFirst()
                .orElseThrow(() -> new FileChange.Refused("the POM has no place for a dependency"));
    }

    private static boolean declares(Pom pom) {
        return pom.texts("dependencies/dependency/artifactId").anyMatch(ARTIFACT::equals);
    }

    private String inScript() {
        boolean kotlin = file.toString().endsWith(".kts");
        // Kotlin has the accessor only where the script itself applies the plugin.
        String configuration = kotlin && !text.contains("plugins") ? "\"implementation\"" : "implementation";
        List<String> line = List.of(
                kotlin ? configuration + "(\"" + coordinates() + "\")" : configuration + " '" + coordinates() + "'");
        int end = endOfDependencies();
        if (end >= 0) {
            return withLinesBefore(end, line);
        }
        String gap = text.isEmpty() ? "" : text.endsWith(newLine) ? newLine : newLine + newLine;
        return text + gap + String.join(newLine, block("dependencies {", line, "}")) + newLine;
    }

    /** The closing brace of the script's own block, and not of one in {@code buildscript} or {@code subprojects}. */
    private int endOfDependencies() {
        int depth = 0;
        boolean inside = false;
        String beforeLast = "";
        String last = "";
        for (int at = Lexer.afterBlanks(text, 0);
                at < text.length();
                at = Lexer.afterBlanks(text, at + last.length())) {
            String token = text.substring(at, Lexer.afterToken(text, at));
            if (token.equals("{") && depth++ == 0) {
                inside = last.equals("dependencies") && !beforeLast.equals(".");
            } else if (token.equals("}") && --depth == 0 && inside) {
                return at;
            }
            beforeLast = last;
            last = token;
        }
        return -1;
    }

    private List<String> block(String opening, List<String> lines, String closing) {
        return Stream.of(Stream.of(opening), lines.stream().map(step::concat), Stream.of(closing))
                .flatMap(part -> part)
                .toList();
    }

    /** One step further in than the closing tag or brace at the offset. */
    private String withLinesBefore(int offset, List<String> lines) {
        int lineStart = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
        String lead = text.substring(lineStart, offset);
        String indentation =
                lead.substring(0, lead.length() - lead.stripLeading().length());
        String added =
                lines.stream().map(line -> indentation + step + line + newLine).collect(Collectors.joining());
        return lead.isBlank()
                ? text.substring(0, lineStart) + added + text.substring(lineStart)
                : text.substring(0, offset) + newLine + added + indentation + text.substring(offset);
    }

    private Stream<MatchResult> all(String tag) {
        return Pattern.compile(tag).matcher(text).results();
    }
}
