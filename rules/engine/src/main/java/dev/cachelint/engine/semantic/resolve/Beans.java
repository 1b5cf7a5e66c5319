package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells configuration objects from data. */
public final class Beans {
    private static final List<String> ENDINGS = List.of("Properties", "Config", "Configuration", "Settings", "Props");

    private static final List<String> BEANS = List.of(
            "Component", "Service", "Repository", "Controller", "RestController", "Singleton", "ApplicationScoped");

    private Beans() {}

    /** Whether a container makes the one object of this class. */
    static boolean isBean(SourceType type) {
        return BEANS.stream().anyMatch(type.declaration().modifiers()::has) || holdsSettings(type);
    }

    public static boolean holdsSettings(Type type) {
        if (type instanceof SourceType source && (isBound(source) || isBound(source.outer()))) {
            return true;
        }
        return ENDINGS.stream()
                .anyMatch(ending -> type.name().endsWith(ending)
                        || (type instanceof ForeignType && type.name().contains(ending + ".")));
    }

    private static boolean isBound(@Nullable SourceType type) {
        return type != null && type.declaration().modifiers().has("ConfigurationProperties");
    }
}
