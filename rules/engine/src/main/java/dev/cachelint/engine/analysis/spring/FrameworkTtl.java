package dev.cachelint.engine.analysis.spring;

import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.source.ConfiguredValue;
import java.util.List;
import java.util.Optional;

/**
 * A TTL in a configuration file that Spring Boot or JetCache applies to annotated methods.
 *
 * @param millis absent where only a deployment knows it
 * @param served never empty
 */
public record FrameworkTtl(
        KnownProperty property, ConfiguredValue value, Optional<Double> millis, List<CacheMethod> served) {
    public Location location() {
        return new Location(value.file(), value.span());
    }
}
