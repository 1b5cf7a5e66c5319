package dev.cachelint.runtime;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The key of a lock, such as {@code lock:product:10086}. It always holds a business word, so that product 7 and order 7
 * never share a lock. Redis gets exactly this text in UTF-8 through every client, whatever its key serializer.
 */
public final class LockKey {
    private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}+|\\p{Lu}+(?!\\p{Ll})|\\p{Lo}+");
    private static final Pattern GENERIC = Pattern.compile("(?i)(?:lock|mutex|redis|key|distributed|id)s?");

    private final String text;

    private LockKey(String text) {
        this.text = text;
    }

    /**
     * Returns {@code lock:<namespace>}, for a thing of which there is one, such as a nightly job.
     *
     * @throws IllegalArgumentException if the namespace has no word but lock, mutex, redis, key, distributed or id
     */
    public static LockKey of(String namespace) {
        Matcher words = WORD.matcher(Objects.requireNonNull(namespace, "namespace"));
        while (words.find()) {
            if (!GENERIC.matcher(words.group()).matches()) {
                return new LockKey("lock:" + namespace);
            }
        }
        throw new IllegalArgumentException("A lock's namespace must say what is locked, such as \"product\" or"
                + " \"order:refund\", but was \"" + namespace + "\"");
    }

    /**
     * Returns {@code lock:<namespace>:<id>}.
     *
     * @param id a number, string, UUID or other value whose {@code toString()} is the same in every process
     * @throws IllegalArgumentException if the namespace has no business word, or the id is blank or has no
     *     {@code toString()} of its own
     */
    public static LockKey of(String namespace, Object id) {
        String name = Objects.requireNonNull(id, "id").toString();
        if (name.trim().isEmpty()) {
            throw new IllegalArgumentException("The id of a lock in \"" + namespace + "\" is blank");
        }
        if (name.startsWith(id.getClass().getName() + "@")) {
            throw new IllegalArgumentException("The id " + name
                    + " has no toString() of its own, so each process would lock another key: pass its number or name");
        }
        return new LockKey(of(namespace).text + ":" + name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LockKey && ((LockKey) other).text.equals(text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** Returns the key as it stands in Redis. */
    @Override
    public String toString() {
        return text;
    }
}
