package dev.cachelint.configuration;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.source.ConfiguredValue;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One file, parsed only once it is asked for a name whose words it holds. Safe to share between threads. */
public final class ConfigurationFile implements SourceFile {
    private static final List<PropertyName> PROFILE_KEYS = List.of(
            PropertyName.of("spring.config.activate.on-profile.**"),
            PropertyName.of("spring.profiles"),
            PropertyName.of("spring.profiles[0]"));

    private final Path path;
    private @Nullable String text;
    private @Nullable String relaxedText;
    private @Nullable List<List<Assignment>> documents;
    private @Nullable SyntaxError error;

    private ConfigurationFile(Path path, @Nullable String text) {
        this.path = path.toAbsolutePath().normalize();
        this.text = text;
    }

    /** A file that is read when first needed. */
    public static ConfigurationFile at(Path path) {
        return new ConfigurationFile(path, null);
    }

    /** A file with this text, whatever is on disk. */
    public static ConfigurationFile of(Path path, String text) {
        return new ConfigurationFile(path, text);
    }

    /** Whether Spring Boot would load a file of this name. */
    public static boolean isName(String name) {
        return (name.startsWith("application") || name.startsWith("bootstrap"))
                && (name.endsWith(".yml") || name.endsWith(".yaml") || name.endsWith(".properties"));
    }

    @Override
    public Path path() {
        return path;
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    boolean isYaml() {
        return !name().endsWith(".properties");
    }

    /** The keys that matter are ASCII, so a comment in another encoding does no harm. */
    @Override
    public synchronized String text() {
        if (text == null) {
            try {
                byte[] bytes = Files.readAllBytes(path);
                // Spring reads UTF-16 by its byte order mark, whose bytes no UTF-8 text holds.
                text = new String(bytes, bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE ? UTF_16 : UTF_8);
            } catch (IOException e) {
                text = "";
                error = new SyntaxError(0, "cannot be read (" + e + ")");
            }
        }
        return text;
    }

    @Override
    public boolean isJava() {
        return false;
    }

    @Override
    public Vocabulary vocabulary() {
        return Vocabulary.of("");
    }

    @Override
    public Unit unit() {
        return Unit.EMPTY;
    }

    /** What has gone wrong so far. */
    public synchronized Optional<SyntaxError> error() {
        return Optional.ofNullable(error);
    }

    public synchronized boolean isParsed() {
        return documents != null;
    }

    /** Parses it now, so that {@link #error} is final. */
    public synchronized ConfigurationFile parsed() {
        documents();
        return this;
    }

    /** In the file's order, and with their placeholders still in them. */
    synchronized List<ConfiguredValue> values(PropertyName pattern) {
        List<ConfiguredValue> values = new ArrayList<>();
        for (List<Assignment> document : mayHold(pattern) ? documents() : List.<List<Assignment>>of()) {
            List<Assignment> matching = document.stream()
                    .filter(each -> pattern.matches(each.name()))
                    .toList();
            String profile = matching.isEmpty() ? "" : profileOf(document);
            for (Assignment each : matching) {
                values.add(new ConfiguredValue(
                        each.name().parts(), profile, Optional.of(each.value()), this, each.span()));
            }
        }
        return values;
    }

    private boolean mayHold(PropertyName pattern) {
        if (relaxedText == null) {
            relaxedText = PropertyName.relaxed(text());
        }
        for (String part : pattern.relaxedParts()) {
            if (!part.startsWith("*") && !relaxedText.contains(part)) {
                return false;
            }
        }
        return true;
    }

    private List<List<Assignment>> documents() {
        if (documents == null) {
            try {
                documents = isYaml() ? YamlDocuments.in(text()) : PropertiesDocuments.in(text());
            } catch (SyntaxError.Found e) {
                documents = List.of();
                error = e.error();
            }
        }
        return documents;
    }

    /** That which the document names, else that of {@code application-PROFILE.yml}. */
    private String profileOf(List<Assignment> document) {
        String named = document.stream()
                .filter(each -> PROFILE_KEYS.stream().anyMatch(key -> key.matches(each.name())))
                .map(Assignment::value)
                .collect(Collectors.joining(","));
        return named.isEmpty() ? name().replaceAll("^(application|bootstrap)-?|\\.\\w+$", "") : named;
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
