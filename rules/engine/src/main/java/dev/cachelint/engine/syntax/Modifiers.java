package dev.cachelint.engine.syntax;

import java.util.List;
import java.util.Optional;

/** The modifiers that matter to the rules, as written: an interface's field is not marked static or final. */
public record Modifiers(
        boolean isStatic, boolean isFinal, boolean isPrivate, boolean isAbstract, List<Annotation> annotations) {
    public static final Modifiers NONE = new Modifiers(false, false, false, false, List.of());

    public Optional<Annotation> annotation(String simpleName) {
        for (Annotation annotation : annotations) {
            if (annotation.simpleName().equals(simpleName)) {
                return Optional.of(annotation);
            }
        }
        return Optional.empty();
    }

    public boolean has(String annotation) {
        return annotation(annotation).isPresent();
    }
}
