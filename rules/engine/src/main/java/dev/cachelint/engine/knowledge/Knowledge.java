package dev.cachelint.engine.knowledge;

import java.util.List;

/**
 * What a project adds to the built-in catalogue and word lists.
 *
 * @param wrappers each from {@link Row#parse}
 */
public record Knowledge(
        List<Row> wrappers, List<String> deadlineWords, KeyPatterns cacheKeys, KeyPatterns deadlineKeys) {
    public static final Knowledge NONE = new Knowledge(List.of(), List.of(), KeyPatterns.NONE, KeyPatterns.NONE);
}
