package dev.cachelint.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link LuaScript} returned, the same through every client. A single value is the element at index 0. */
public final class ScriptReply {
    private final List<? extends @Nullable Object> elements;
    private final boolean resent;

    /** Wraps a client's array reply, whose elements are {@code byte[]}, {@code Long} or null. */
    public ScriptReply(List<? extends @Nullable Object> elements) {
        this(elements, false);
    }

    /** Wraps the same, from a client that can tell whether it sent the script more than once. */
    public ScriptReply(List<? extends @Nullable Object> elements, boolean resent) {
        this.elements = elements;
        this.resent = resent;
    }

    /** Returns whether the client sent the script again, as after a reconnect. It may then have run twice. */
    public boolean wasResent() {
        return resent;
    }

    /** Returns the number of elements. */
    public int size() {
        return elements.size();
    }

    /** Returns a string as it is, an integer in decimal, and null for Lua's {@code nil} or {@code false}. */
    public byte @Nullable [] bytes(int index) {
        Object element = elements.get(index);
        return element instanceof Long ? element.toString().getBytes(UTF_8) : (byte[]) element;
    }

    /**
     * Returns {@link #bytes} as UTF-8 text.
     *
     * @throws IllegalStateException if the element is nil
     */
    public String text(int index) {
        byte[] bytes = bytes(index);
        if (bytes == null) {
            throw new IllegalStateException("The script returned nil at index " + index);
        }
        return new String(bytes, UTF_8);
    }

    /**
     * Returns an integer, or a string that holds one. Lua's own numbers are exact only up to 2<sup>53</sup>.
     *
     * @throws IllegalStateException if the element is nil
     * @throws NumberFormatException if it is some other string
     */
    public long integer(int index) {
        Object element = elements.get(index);
        return element instanceof Long ? (Long) element : Long.parseLong(text(index));
    }
}
