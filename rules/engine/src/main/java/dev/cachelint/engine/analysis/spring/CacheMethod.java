package dev.cachelint.engine.analysis.spring;

import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Annotation;

/**
 * A method whose results an annotation keeps in a cache.
 *
 * @param cache its name, or nothing where that is not a constant
 */
public record CacheMethod(Method method, Annotation annotation, String cache) {
    public Location location() {
        return new Location(method.file(), annotation.span());
    }

    /** A method under {@code @Cacheable} loads on a miss; one under {@code @CachePut} only writes. */
    public boolean loads() {
        return TypeGroup.CACHEABLE.has(annotation.simpleName());
    }

    public boolean hasManyKeys() {
        return !method.isCallable() || !method.parameters().isEmpty();
    }
}
