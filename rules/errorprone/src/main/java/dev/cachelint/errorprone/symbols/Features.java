package dev.cachelint.errorprone.symbols;

import com.sun.tools.javac.code.Symbol.MethodSymbol;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells what a fix may call from the classes and overloads that are really there. */
public final class Features {
    private static final String SPRING = "org.springframework.data.redis.";

    private Features() {}

    public static Dependencies on(Classpath classpath) {
        Map<Boolean, Set<Feature>> found = Arrays.stream(Feature.values())
                .collect(Collectors.partitioningBy(feature -> has(classpath, feature), Collectors.toSet()));
        return new Dependencies(found.getOrDefault(true, Set.of()), found.getOrDefault(false, Set.of()));
    }

    private static boolean has(Classpath classpath, Feature feature) {
        return switch (feature) {
            case RUNTIME -> classpath.find("dev.cachelint.runtime.Ttl").isPresent();
            case JEDIS_SET_PARAMS ->
                classpath.find("redis.clients.jedis.params.SetParams").isPresent();
            case JEDIS_4 -> classpath.find("redis.clients.jedis.UnifiedJedis").isPresent();
            case SPRING_SET_DURATION -> takesDuration(classpath, SPRING + "core.ValueOperations", "setIfAbsent");
            case SPRING_EXPIRE_DURATION -> takesDuration(classpath, SPRING + "core.RedisOperations", "expire");
            case SPRING_TTL_FUNCTION ->
                classpath.find(SPRING + "cache.RedisCacheWriter.TtlFunction").isPresent();
        };
    }

    private static boolean takesDuration(Classpath classpath, String type, String method) {
        return classpath.members(type, method, MethodSymbol.class).stream()
                .flatMap(overload -> overload.type.getParameterTypes().stream())
                .anyMatch(parameter -> parameter.tsym.getQualifiedName().contentEquals("java.time.Duration"));
    }
}
