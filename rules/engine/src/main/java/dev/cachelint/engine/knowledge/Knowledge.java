package dev.cachelint.engine.knowledge;

import java.util.List;

/**
 * What a project adds to the built-in catalogue and word lists.
 *
 * @param wrappers each from {@link Row#parse}
 */
public record Knowledge(List<Row> wrappers, List<String> deadlineWords) {
    public static final Knowledge NONE = new Knowledge(List.of(), List.of());
}
