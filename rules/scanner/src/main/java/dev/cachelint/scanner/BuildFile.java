package dev.cachelint.scanner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cachelint.engine.syntax.Comments;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A module's POM or Gradle script, searched as text for the two things that the scanner needs. */
record BuildFile(Path folder, Optional<Charset> encoding, boolean namesRuntime) {
    static final List<String> NAMES = List.of("pom.xml", "build.gradle", "build.gradle.kts");

    private static final Pattern XML_COMMENT = Pattern.compile("<!--.*?-->", Pattern.DOTALL);
    private static final Pattern NOT_FOR_MAIN_CODE = Pattern.compile(
            "(?s:<(dependencyManagement|profiles|build|exclusions)>.*?</\\1>)|(?m:^\\s*(?:test|runtimeOnly).*)");
    private static final Pattern RUNTIME = Pattern.compile(
            "cache-lint-(?:runtime|guard)(?:[:'\"]|</artifactId>(?!\\s*(?:<version>[^<]*</version>\\s*)?<scope>(?:test|runtime)))");
    private static final Pattern ENCODING = Pattern.compile(
            "(?:<project\\.build\\.sourceEncoding>|options\\.encoding\\s*=\\s*['\"])\\s*(\\w[\\w.:-]*)");

    static Optional<BuildFile> in(Path folder, Optional<Charset> inherited) {
        for (String name : NAMES) {
            Path file = folder.resolve(name);
            if (Files.isRegularFile(file)) {
                String written = read(file);
                String text =
                        name.endsWith(".xml") ? XML_COMMENT.matcher(written).replaceAll("") : Comments.blanked(written);
                return Optional.of(new BuildFile(folder, encoding(text).or(() -> inherited), namesRuntime(text)));
            }
        }
        return Optional.empty();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), ISO_8859_1);
        } catch (IOException e) {
            // It then tells nothing: sources are decoded strictly, and fixes wait for review.
            return "";
        }
    }

    private static Optional<Charset> encoding(String text) {
        Matcher declared = ENCODING.matcher(text);
        return declared.find() && Charset.isSupported(declared.group(1))
                ? Optional.of(Charset.forName(declared.group(1)))
                : Optional.empty();
    }

    private static boolean namesRuntime(String text) {
        return text.contains("cache-lint-")
                && RUNTIME.matcher(NOT_FOR_MAIN_CODE.matcher(text).replaceAll(""))
                        .find();
    }
}
