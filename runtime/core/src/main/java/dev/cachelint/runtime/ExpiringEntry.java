package dev.cachelint.runtime;

/** One write of {@link RedisPort#setAll}. The arrays are not copied. */
public final class ExpiringEntry {
    private final byte[] key;
    private final byte[] value;
    private final long ttlMillis;

    /** Makes an entry, with its own draw from {@code ttl}. */
    public ExpiringEntry(byte[] key, byte[] value, Ttl ttl) {
        this.key = key;
        this.value = value;
        this.ttlMillis = ttl.nextMillis();
    }

    /** Returns the key. */
    public byte[] key() {
        return key;
    }

    /** Returns the value. */
    public byte[] value() {
        return value;
    }

    /** Returns the time to live that was drawn, in milliseconds. */
    public long ttlMillis() {
        return ttlMillis;
    }
}
