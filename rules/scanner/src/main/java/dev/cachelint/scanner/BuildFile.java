package dev.cachelint.scanner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import dev.cachelint.engine.policy.settings.Pom;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the scanner needs of a module's POM or Gradle script. Nothing is resolved: it reads what is spelt out there, and
 * in the parent POM above.
 */
final class BuildFile {
    static final List<String> NAMES = List.of(Pom.FILE_NAME, "build.gradle", "build.gradle.kts");

    private static final String BOOT_PARENT = "spring-boot-starter-parent";
    private static final Pattern GRADLE_RUNTIME =
            Pattern.compile("(?m)^(?!\\s*(?:test|runtimeOnly)).*cache-lint-(?:runtime|guard)[:'\"]");
    private static final Pattern GRADLE_ENCODING = Pattern.compile("options\\.encoding\\s*=\\s*['\"](\\w[\\w.:-]*)");
    private static final Pattern GRADLE_BOOT =
            Pattern.compile("['\"]org\\.springframework\\.boot['\"]\\)?\\s+version\\W+(\\d[\\w.-]*)");

    private final Path folder;
    private final boolean isPom;
    private final String text;
    private final @Nullable BuildFile outer;
    private final Optional<Charset> encoding;
    private @Nullable Pom pom;

    private BuildFile(Path folder, boolean isPom, String text, @Nullable BuildFile outer) {
        this.folder = folder;
        this.isPom = isPom;
        this.text = isPom ? text : Lexer.withoutComments(text);
        this.outer = outer;
        Optional<Charset> inherited = outer == null ? Optional.empty() : outer.encoding;
        this.encoding = charset(declaredEncoding(inherited)).or(() -> inherited);
    }

    static BuildFile none(Path root) {
        return new BuildFile(root, false, "", null);
    }

    static Optional<BuildFile> in(Path folder, BuildFile outer) {
        return NAMES.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> new BuildFile(folder, file.endsWith(Pom.FILE_NAME), read(file), outer));
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), ISO_8859_1);
        } catch (IOException e) {
            // It then tells nothing: sources are decoded strictly, and fixes wait for review.
            return "";
        }
    }

    Path folder() {
        return folder;
    }

    Optional<Charset> encoding() {
        return encoding;
    }

    /** Starting an XML parser costs more than reading a small project, so it waits until the text can matter. */
    private synchronized Pom pom() {
        if (pom == null) {
            pom = Pom.parse(text.getBytes(ISO_8859_1));
        }
        return pom;
    }

    private String declaredEncoding(Optional<Charset> inherited) {
        if (!isPom) {
            return firstGroup(GRADLE_ENCODING);
        }
        String unusual =
                inherited.filter(not(UTF_8::equals)).isPresent() ? text : text.replace("sourceEncoding>UTF-8</", "");
        return unusual.contains("<project.build.sourceEncoding")
                ? pom().text("properties/project.build.sourceEncoding")
                : "";
    }

    private static Optional<Charset> charset(String name) {
        return name.matches("\\p{Alnum}[\\w.:-]*") && Charset.isSupported(name)
                ? Optional.of(Charset.forName(name))
                : Optional.empty();
    }

    Dependencies dependencies() {
        // Spring Data Redis has had the version numbers of Spring Boot since 2.0.
        String spring = declaredVersion(LibraryVersions.SPRING);
        Dependencies clients = LibraryVersions.dependencies(Map.of(
                LibraryVersions.SPRING,
                spring.isEmpty() ? bootVersion() : spring,
                LibraryVersions.JEDIS,
                declaredVersion(LibraryVersions.JEDIS)));
        return namesRuntime() ? new Dependencies(Set.of(Feature.RUNTIME)).and(clients) : clients;
    }

    /** Of a direct dependency, which wins over any other version in Maven. Gradle may raise it. */
    private String declaredVersion(String library) {
        String artifact = library.substring(library.indexOf(':') + 1);
        return isPom && text.contains(artifact)
                ? pom().all("dependencies/dependency")
                        .filter(dependency ->
                                library.equals(dependency.text("groupId") + ":" + dependency.text("artifactId")))
                        .map(dependency -> dependency.text("version"))
                        .findFirst()
                        .orElse("")
                : "";
    }

    private boolean namesRuntime() {
        if (!mentions("cache-lint-")) {
            return false;
        }
        return isPom
                ? pom().all("dependencies/dependency")
                        .filter(dependency -> dependency.text("artifactId").matches("cache-lint-(?:runtime|guard)"))
                        .findFirst()
                        .map(dependency -> !dependency.text("scope").matches("test|runtime"))
                        .orElseGet(
                                () -> parent().filter(BuildFile::namesRuntime).isPresent())
                : GRADLE_RUNTIME.matcher(text).find();
    }

    /** Empty where the build may choose another version of Spring Data than Boot's. */
    private String bootVersion() {
        if (mentions("spring-data-redis") || mentions("spring-data-bom") || mentions("spring-data-releasetrain")) {
            return "";
        } else if (!isPom) {
            return firstGroup(GRADLE_BOOT);
        } else if (!mentions(BOOT_PARENT)) {
            return "";
        }
        return pom().text("parent/artifactId").equals(BOOT_PARENT)
                ? pom().text("parent/version")
                : parent().map(BuildFile::bootVersion).orElse("");
    }

    private boolean mentions(String word) {
        return text.contains(word) || (outer != null && outer.mentions(word));
    }

    private Optional<BuildFile> parent() {
        return Optional.ofNullable(outer)
                .filter(above -> above.isPom
                        && above.pom().texts("artifactId").anyMatch(pom().text("parent/artifactId")::equals));
    }

    private String firstGroup(Pattern pattern) {
        Matcher found = pattern.matcher(text);
        return found.find() ? found.group(1) : "";
    }
}
