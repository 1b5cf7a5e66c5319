package dev.cachelint.engine.knowledge;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text that configures a Caffeine or Guava cache: {@code maximumSize=500,expireAfterWrite=10m}. */
public final class CacheSpec {
    private CacheSpec() {}

    /** Null where it has no such expiry, or one that the library would refuse. */
    public static @Nullable Long millisAfterWrite(String spec) {
        for (String option : DataFile.pieces(spec.replace(" ", ""), ',')) {
            if (option.startsWith("expireAfterWrite=")) {
                String length = option.substring(option.indexOf('=') + 1).toUpperCase(Locale.ROOT);
                try {
                    return Duration.parse(
                                    length.startsWith("P") ? length : (length.endsWith("D") ? "P" : "PT") + length)
                            .toMillis();
                } catch (DateTimeParseException e) {
                    return null;
                }
            }
        }
        return null;
    }
}
