package dev.cachelint.guard.invalidation;

import java.util.List;

/** What a cache tells Redis and the other nodes, and what follows from what it has heard. */
public interface Invalidations<K> {
    /** Returns whether this node hears of invalidations now. */
    boolean isUp();

    /** Returns false if Redis cannot be reached, or may still hold a value of this key that has been invalidated. */
    boolean mayUseRedis(K key);

    /** Returns true if Redis has been told, and false if the keys are kept for later. */
    boolean send(List<K> keys);

    /** Does the same for a key whose entry in Redis has just been replaced, and so stays. */
    boolean sendReplaced(K key);

    /** Does the same for every key. */
    boolean sendAll();

    /** Applies what has been logged until now, and returns false if Redis cannot be asked. */
    boolean catchUp();

    int pending();

    /** Makes a last attempt at what is kept, and throws if any is left. */
    void close();

    /** Returns those of a cache with no Redis. */
    static <K> Invalidations<K> none() {
        return new Invalidations<>() {
            @Override
            public boolean isUp() {
                return false;
            }

            @Override
            public boolean mayUseRedis(K key) {
                return false;
            }

            @Override
            public boolean send(List<K> keys) {
                return true;
            }

            @Override
            public boolean sendReplaced(K key) {
                return true;
            }

            @Override
            public boolean sendAll() {
                return true;
            }

            @Override
            public boolean catchUp() {
                return false;
            }

            @Override
            public int pending() {
                return 0;
            }

            @Override
            public void close() {}
        };
    }
}
