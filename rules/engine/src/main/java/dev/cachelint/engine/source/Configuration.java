package dev.cachelint.engine.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What Spring's configuration files say, module by module. A deployment can override all of it. */
public interface Configuration {
    Configuration NONE = new Configuration() {};

    /** The folder of the module that holds a file. */
    default Path moduleOf(Path file) {
        return Path.of("");
    }

    /** The modules that have configuration files. */
    default List<Path> modules() {
        return List.of();
    }

    /**
     * The values that a module gives a property, in all its profiles. One that a later one replaces is left out.
     *
     * @param name such as {@code jetcache.remote.*.type}; a final {@code **} stands for any further parts, or none
     */
    default List<ConfiguredValue> values(Path module, String name) {
        return List.of();
    }

    /** What a text such as <code>${cache.ttl:60}</code> comes to in each profile. Empty where it cannot be known. */
    default List<Optional<String>> resolve(Path module, String text) {
        return List.of(Optional.empty());
    }

    /** False when one of the module's files, read for an earlier question, did not parse. */
    default boolean isReadable(Path module) {
        return true;
    }

    /** Whether the project has modules whose Java this run cannot see. */
    default boolean hasUnseenModules() {
        return false;
    }
}
