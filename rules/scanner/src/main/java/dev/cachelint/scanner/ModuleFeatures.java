package dev.cachelint.scanner;

import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.syntax.JavaSource;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What each module has: that which is declared, and that which one of its files already imports. */
final class ModuleFeatures implements Function<SourceFile, Dependencies> {
    /** The word keeps files that cannot hold the import from being parsed. */
    private record Evidence(String word, String imported, Set<Feature> features) {
        boolean isIn(SourceFile file) {
            return file.unit().imports().stream().anyMatch(line -> (line.name() + ".").startsWith(imported + "."));
        }
    }

    private static final List<Evidence> EVIDENCE = List.of(
            new Evidence("cachelint", "dev.cachelint.runtime", Set.of(Feature.RUNTIME)),
            new Evidence(
                    "UnifiedJedis",
                    "redis.clients.jedis.UnifiedJedis",
                    Set.of(Feature.JEDIS_SET_PARAMS, Feature.JEDIS_4)),
            new Evidence(
                    "JedisPooled",
                    "redis.clients.jedis.JedisPooled",
                    Set.of(Feature.JEDIS_SET_PARAMS, Feature.JEDIS_4)),
            new Evidence("SetParams", "redis.clients.jedis.params.SetParams", Set.of(Feature.JEDIS_SET_PARAMS)),
            new Evidence(
                    "TtlFunction",
                    "org.springframework.data.redis.cache.RedisCacheWriter.TtlFunction",
                    Set.of(Feature.SPRING_SET_DURATION, Feature.SPRING_TTL_FUNCTION)));

    private final Path root;
    private final Layout layout;
    private final List<JavaSource> files;
    private final Map<String, List<JavaSource>> mentioning = new ConcurrentHashMap<>();
    private final Map<Path, Set<Feature>> imported = new ConcurrentHashMap<>();

    ModuleFeatures(Path root, Layout layout, List<JavaSource> files) {
        this.root = root;
        this.layout = layout;
        this.files = files;
    }

    @Override
    public Dependencies apply(SourceFile file) {
        Set<Feature> shown = imported.computeIfAbsent(layout.module(file.path()).folder(), this::importedIn);
        return new Dependencies(shown).and(layout.declaredDependencies(file.path()));
    }

    private List<JavaSource> filesMentioning(String word) {
        return files.stream().filter(file -> file.vocabulary().mentions(word)).toList();
    }

    private Set<Feature> importedIn(Path module) {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        for (Evidence evidence : EVIDENCE) {
            if (mentioning.computeIfAbsent(evidence.word(), this::filesMentioning).stream()
                    .anyMatch(file -> layout.module(file.path()).folder().equals(module)
                            && Origin.of(root, file.path()) == Origin.MAIN
                            && evidence.isIn(file))) {
                features.addAll(evidence.features());
            }
        }
        return features;
    }
}
