package dev.cachelint.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises an entry of a guarded cache, in format 1. Its key outlives its freshness by the time that it may be served
 * stale, but the database is asked when the freshness ends.
 */
final class GuardEntry {
    /** As in "1:V:1767225600000:". */
    static final int HEADER_BYTES = 18;

    /** A namespace, its version and the cache's own key, as in "product:v1:17". */
    private static final Pattern KEY = Pattern.compile("[\\w.:\\x80-\\xff-]+?:v\\d+:");

    private static final Pattern HEADER = Pattern.compile("1:[VML]:(\\d{13}):");

    private GuardEntry() {}

    static boolean mayHaveKey(byte[] key) {
        return KEY.matcher(new String(key, ISO_8859_1)).lookingAt();
    }

    /** In epoch milliseconds of the server's clock, and 0 during a first load. Absent for any other value. */
    static OptionalLong freshUntil(byte[] header) {
        Matcher parts = HEADER.matcher(new String(header, ISO_8859_1));
        return parts.matches() ? OptionalLong.of(Long.parseLong(parts.group(1))) : OptionalLong.empty();
    }
}
