package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns keys into the text that follows the prefix in Redis, and back, since invalidations reach other nodes as text.
 * Keys must be immutable, with {@code equals} and {@code hashCode}.
 */
public final class KeyFormat<K> {
    public static final KeyFormat<String> STRING = of(Function.identity(), Function.identity());
    public static final KeyFormat<Long> LONG = of(Object::toString, Long::valueOf);
    public static final KeyFormat<Integer> INTEGER = of(Object::toString, Integer::valueOf);

    static final KeyFormat<ByteBuffer> BYTES = new KeyFormat<>(ByteBuffer::array, ByteBuffer::wrap);

    private final Function<? super K, byte[]> format;
    private final Function<byte[], ? extends K> parse;

    private KeyFormat(Function<? super K, byte[]> format, Function<byte[], ? extends K> parse) {
        this.format = format;
        this.parse = parse;
    }

    /** Returns a format from two functions that undo each other, such as {@code UUID::toString, UUID::fromString}. */
    public static <K> KeyFormat<K> of(Function<? super K, String> format, Function<String, ? extends K> parse) {
        requireNonNull(format, "format");
        requireNonNull(parse, "parse");
        return new KeyFormat<>(key -> format.apply(key).getBytes(UTF_8), text -> parse.apply(new String(text, UTF_8)));
    }

    // Two keys with the same bytes would be served each other's values.
    byte[] encode(K key) {
        byte[] text = format.apply(key);
        if (!key.equals(decode(text))) {
            throw new IllegalArgumentException("The key " + key + " is written as \"" + new String(text, UTF_8)
                    + "\", which its KeyFormat does not parse back to an equal key");
        }
        return text;
    }

    /** Returns null for text that is no key of this format. */
    @Nullable
    K decode(byte[] text) {
        try {
            return parse.apply(text);
        } catch (RuntimeException e) {
            return null;
        }
    }
}
