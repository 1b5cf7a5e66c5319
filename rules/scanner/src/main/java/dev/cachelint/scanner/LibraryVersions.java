package dev.cachelint.scanner;

import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from the versions of a module's libraries what a fix may call there. */
public final class LibraryVersions {
    static final String JEDIS = "redis.clients:jedis";
    static final String SPRING = "org.springframework.data:spring-data-redis";
    private static final List<String> WITH_RUNTIME = List.of(
            "dev.cachelint:cache-lint-runtime",
            "dev.cachelint:cache-lint-guard",
            "dev.cachelint:cache-lint-spring-boot-starter");
    private static final Pattern VERSION = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})(.*)");
    private static final Pattern PREVIEW_OF_FIRST = Pattern.compile("(?i)(\\.0)?[.-](?!release|final|ga)[a-z].*");

    private record Since(String library, int major, int minor, Feature feature) {
        /** A range, or a word such as LATEST, tells nothing until it is resolved. */
        boolean isIn(String version) {
            Matcher parts = VERSION.matcher(version);
            if (!parts.matches()) {
                return false;
            }
            int[] found = {Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))};
            int order = Arrays.compare(found, new int[] {major, minor});
            return order > 0
                    || (order == 0 && !PREVIEW_OF_FIRST.matcher(parts.group(3)).matches());
        }
    }

    private static final List<Since> CLIENT_FEATURES = List.of(
            new Since(JEDIS, 3, 0, Feature.JEDIS_SET_PARAMS),
            new Since(JEDIS, 4, 0, Feature.JEDIS_4),
            new Since(SPRING, 2, 1, Feature.SPRING_SET_DURATION),
            new Since(SPRING, 2, 3, Feature.SPRING_EXPIRE_DURATION),
            new Since(SPRING, 3, 2, Feature.SPRING_TTL_FUNCTION));

    private LibraryVersions() {}

    /** The versions are by {@code group:artifact}. */
    public static Dependencies dependencies(Map<String, String> versions) {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        if (WITH_RUNTIME.stream().anyMatch(versions::containsKey)) {
            features.add(Feature.RUNTIME);
        }
        Set<Feature> lacking = EnumSet.noneOf(Feature.class);
        for (Since since : CLIENT_FEATURES) {
            String version = versions.getOrDefault(since.library(), "");
            if (VERSION.matcher(version).matches()) {
                (since.isIn(version) ? features : lacking).add(since.feature());
            }
        }
        return new Dependencies(features, lacking);
    }
}
