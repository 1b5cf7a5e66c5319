package dev.cachelint.configuration;

import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.ConfiguredValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A snapshot of a project's configuration files. Safe to share between threads. */
public final class ConfigurationFiles implements Configuration {
    /** Spring's order: what comes later wins. */
    private static final Comparator<ConfigurationFile> PRECEDENCE = Comparator.comparing(
                    (ConfigurationFile file) -> file.name().startsWith("application"))
            .thenComparing(file -> file.path().getNameCount())
            .thenComparing(file -> !file.isYaml())
            .thenComparing(ConfigurationFile::path);

    private static final Pattern PLACEHOLDER_NAME = Pattern.compile("\\$\\{([^:${}*]+)");

    /** Folders may be alternatives that the build picks from, so only a neighbour replaces a value. */
    private record Slot(Path folder, String profile, List<String> name) {}

    private final SourceLayout layout;
    private final Map<Path, List<ConfigurationFile>> byModule = new TreeMap<>();
    private final Map<Path, Path> modulesByFolder = new ConcurrentHashMap<>();

    private ConfigurationFiles(SourceLayout layout, Stream<ConfigurationFile> files) {
        this.layout = layout;
        for (ConfigurationFile file : files.sorted(PRECEDENCE).toList()) {
            byModule.computeIfAbsent(moduleOf(file.path()), module -> new ArrayList<>())
                    .add(file);
        }
    }

    /** Takes those of the files that {@link #takes} does. None is read yet. */
    public static ConfigurationFiles of(Path root, List<Path> candidates) {
        SourceLayout layout = new SourceLayout(root);
        return new ConfigurationFiles(
                layout, candidates.stream().filter(layout::counts).map(ConfigurationFile::at));
    }

    /** Whether a file at this path would be one of them. Those of tests and a build's copies are not. */
    public boolean takes(Path file) {
        return layout.counts(file);
    }

    /** By path. */
    public List<ConfigurationFile> files() {
        return byModule.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(ConfigurationFile::path))
                .toList();
    }

    public Optional<ConfigurationFile> file(Path path) {
        return files().stream().filter(file -> file.path().equals(path)).findFirst();
    }

    /** With this file, or with none, in the place of the one at a path. */
    public ConfigurationFiles with(Path path, Optional<ConfigurationFile> replacement) {
        return new ConfigurationFiles(
                layout,
                Stream.concat(files().stream().filter(file -> !file.path().equals(path)), replacement.stream()));
    }

    @Override
    public Path moduleOf(Path file) {
        return modulesByFolder.computeIfAbsent(file.resolveSibling(""), folder -> layout.moduleOf(file));
    }

    @Override
    public List<Path> modules() {
        return List.copyOf(byModule.keySet());
    }

    @Override
    public List<ConfiguredValue> values(Path module, String name) {
        return written(module, name).stream()
                .map(value -> new ConfiguredValue(
                        value.name(),
                        value.profile(),
                        agreed(resolve(module, value.profile(), value.text().orElseThrow())),
                        value.file(),
                        value.span()))
                .toList();
    }

    private static Optional<String> agreed(List<Optional<String>> texts) {
        return texts.size() == 1 ? texts.get(0) : Optional.empty();
    }

    @Override
    public List<Optional<String>> resolve(Path module, String text) {
        return resolve(module, "", text);
    }

    /** A text for all profiles is filled in once for each profile that gives one of its placeholders a value. */
    private List<Optional<String>> resolve(Path module, String profile, String text) {
        TreeSet<String> profiles = new TreeSet<>();
        for (Matcher name = PLACEHOLDER_NAME.matcher(text); profile.isEmpty() && name.find(); ) {
            written(module, name.group(1).strip()).forEach(value -> profiles.add(value.profile()));
        }
        return (profiles.isEmpty() ? Stream.of(profile) : profiles.stream())
                .map(each -> new Placeholders(name -> written(module, name), each).fill(text))
                .distinct()
                .toList();
    }

    private List<ConfiguredValue> written(Path module, String name) {
        PropertyName pattern = PropertyName.of(name);
        Map<Slot, ConfiguredValue> latest = new LinkedHashMap<>();
        for (ConfigurationFile file : byModule.getOrDefault(module, List.of())) {
            for (ConfiguredValue value : file.values(pattern)) {
                List<String> parts = new PropertyName(value.name()).relaxedParts();
                latest.put(new Slot(file.path().resolveSibling(""), value.profile(), parts), value);
            }
        }
        return List.copyOf(latest.values());
    }

    @Override
    public boolean isReadable(Path module) {
        return byModule.getOrDefault(module, List.of()).stream()
                .allMatch(file -> file.error().isEmpty());
    }
}
