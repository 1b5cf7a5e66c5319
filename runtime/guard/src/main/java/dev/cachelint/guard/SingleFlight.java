package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.guard.LocalTier.Flight;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Merges this process's fetches of a key into one, which runs on the thread of the caller that came first. */
final class SingleFlight<K, V> {
    private final String cache;
    private final long maxWaitNanos;
    private final long leaseNanos;
    private final LocalTier<K, V> local;
    private final Fetcher<K, V> fetcher;
    private final Counters counters;

    SingleFlight(Settings<K, V> settings, LocalTier<K, V> local, Fetcher<K, V> fetcher, Counters counters) {
        cache = settings.name();
        maxWaitNanos = settings.maxWait().toNanos();
        leaseNanos = settings.lease().toNanos();
        this.local = local;
        this.fetcher = fetcher;
        this.counters = counters;
    }

    /** Answers a miss in the local tier. */
    LocalEntry<V> fetch(K key) {
        long deadline = System.nanoTime() + maxWaitNanos;
        do {
            Flight<V> own = local.newFlight();
            Flight<V> running = local.register(key, own);
            Optional<LocalEntry<V>> result = running == null
                    ? lead(key, own, entry -> true, () -> fetcher.fetch(key, deadline))
                    : follow(key, running, deadline);
            if (result.isPresent()) {
                return result.get();
            }
        } while (deadline - System.nanoTime() > 0);
        counters.rejections.increment();
        throw new CacheUnavailableException(cache, Reason.WAIT_TIMED_OUT);
    }

    /** Replaces a stale entry, unless the key is being fetched already. */
    void refresh(K key) {
        Flight<V> own = local.newFlight();
        if (local.register(key, own) == null) {
            lead(key, own, local::isFresh, () -> fetcher.refresh(key));
        }
    }

    private Optional<LocalEntry<V>> lead(
            K key, Flight<V> flight, Predicate<LocalEntry<V>> goodEnough, Supplier<@Nullable Row<V>> source) {
        Optional<LocalEntry<V>> result = Optional.empty();
        try {
            // Another flight may have landed between the miss and this one's start.
            result = Optional.ofNullable(local.peek(key))
                    .filter(goodEnough)
                    .or(() -> Optional.ofNullable(source.get()).map(row -> local.land(key, flight, row)));
            return result;
        } catch (RuntimeException e) {
            // The leader's interrupt is its own affair: one of the others takes over.
            if (!(e instanceof CacheUnavailableException unavailable && unavailable.reason() == Reason.INTERRUPTED)) {
                local.unregister(key, flight);
                flight.result().completeExceptionally(e);
            }
            throw e;
        } finally {
            local.unregister(key, flight);
            flight.result().complete(result);
        }
    }

    private Optional<LocalEntry<V>> follow(K key, Flight<V> flight, long deadline) {
        if (flight.leader().equals(Thread.currentThread())) {
            throw new IllegalStateException("The loader of the cache " + cache + " asked for its own key, " + key);
        }
        try {
            return flight.result().get(deadline - System.nanoTime(), NANOSECONDS);
        } catch (ExecutionException e) {
            throw (RuntimeException) requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            throw CacheUnavailableException.interrupted(cache);
        } catch (TimeoutException e) {
            // Like another process's load, it has the key for one lease. Or one hung query would block it for good.
            if (System.nanoTime() - flight.startedAt() > leaseNanos) {
                local.unregister(key, flight);
            }
            return Optional.empty();
        }
    }
}
