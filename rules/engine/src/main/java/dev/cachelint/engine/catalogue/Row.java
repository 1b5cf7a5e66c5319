package dev.cachelint.engine.catalogue;

/** One method of a client or wrapper, such as {@code com.acme.RedisUtil.put(key, value, seconds) -> set}. */
public record Row(String text) {
    /** Reads one row, or throws an {@link IllegalArgumentException} that tells the user what is wrong with it. */
    public static Row parse(String text) {
        if (!text.contains("->")) {
            throw new IllegalArgumentException("expected Type.method(role, ...) -> effect");
        }
        return new Row(text);
    }
}
