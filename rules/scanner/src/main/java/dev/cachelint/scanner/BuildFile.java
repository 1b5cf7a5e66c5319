package dev.cachelint.scanner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import dev.cachelint.engine.policy.settings.Pom;
import dev.cachelint.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two things that the scanner needs of a module's POM or Gradle script. */
record BuildFile(Path folder, Optional<Charset> encoding, boolean namesRuntime) {
    static final List<String> NAMES = List.of(Pom.FILE_NAME, "build.gradle", "build.gradle.kts");
    private static final Pattern GRADLE_RUNTIME =
            Pattern.compile("(?m)^(?!\\s*(?:test|runtimeOnly)).*cache-lint-(?:runtime|guard)[:'\"]");
    private static final Pattern GRADLE_ENCODING = Pattern.compile("options\\.encoding\\s*=\\s*['\"](\\w[\\w.:-]*)");

    static Optional<BuildFile> in(Path folder, Optional<Charset> inherited) {
        return NAMES.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> file.endsWith(Pom.FILE_NAME)
                        ? ofPom(folder, read(file), inherited)
                        : ofScript(folder, Lexer.withoutComments(read(file)), inherited));
    }

    private static BuildFile ofPom(Path folder, String text, Optional<Charset> inherited) {
        // Starting an XML parser costs more than reading a small project, and few POMs can change the answer.
        boolean mayDeclare = text.contains("cache-lint-")
                || (text.contains("sourceEncoding")
                        && (inherited.filter(not(UTF_8::equals)).isPresent()
                                || text.replace("sourceEncoding>UTF-8</", "")
                                        .contains("<project.build.sourceEncoding")));
        if (!mayDeclare) {
            return new BuildFile(folder, inherited, false);
        }
        Pom pom = Pom.in(folder);
        return new BuildFile(
                folder,
                charset(pom.text("properties/project.build.sourceEncoding")).or(() -> inherited),
                pom.all("dependencies/dependency")
                        .anyMatch(dependency -> dependency.text("artifactId").matches("cache-lint-(?:runtime|guard)")
                                && !dependency.text("scope").matches("test|runtime")));
    }

    private static BuildFile ofScript(Path folder, String text, Optional<Charset> inherited) {
        Matcher declared = GRADLE_ENCODING.matcher(text);
        return new BuildFile(
                folder,
                charset(declared.find() ? declared.group(1) : "").or(() -> inherited),
                text.contains("cache-lint-") && GRADLE_RUNTIME.matcher(text).find());
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), ISO_8859_1);
        } catch (IOException e) {
            // It then tells nothing: sources are decoded strictly, and fixes wait for review.
            return "";
        }
    }

    private static Optional<Charset> charset(String name) {
        return name.matches("\\p{Alnum}[\\w.:-]*") && Charset.isSupported(name)
                ? Optional.of(Charset.forName(name))
                : Optional.empty();
    }
}
