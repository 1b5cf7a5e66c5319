package dev.cachelint.engine.source;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result that is worked out when first asked for, from any thread. */
public final class Lazy<T> implements Supplier<T> {
    private final Object lock;
    private final Supplier<T> work;
    private volatile @Nullable T result;

    /** Work that shares a lock runs one at a time, as the analysis needs. */
    public Lazy(Object lock, Supplier<T> work) {
        this.lock = lock;
        this.work = work;
    }

    @Override
    public T get() {
        T known = result;
        return known != null ? known : DeepStack.call(this::compute);
    }

    private T compute() {
        synchronized (lock) {
            T known = result != null ? result : work.get();
            result = known;
            return known;
        }
    }
}
