package dev.cachelint.boot.cache;

import dev.cachelint.guard.CacheUnavailableException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/**
 * One call of a method with cache annotations. Spring asks the cache, runs the method and then may put the result, in
 * three unrelated steps. This ties them together, so that a miss can hold a permit and a lease until its put, and gives
 * them back when there is none. It is current only while Spring's interceptor runs, and not within the method.
 */
final class CachedCall implements MethodInvocation {
    private static final ThreadLocal<@Nullable CachedCall> CURRENT = new ThreadLocal<>();

    private final MethodInvocation invocation;
    // The newest first, which is the order in which they let go of the thread.
    private List<Load> loads = List.of();
    private @Nullable Map<Load, Object> rescued;
    private @Nullable CacheUnavailableException refusal;
    private boolean awaitsFuture;

    private CachedCall(MethodInvocation invocation) {
        this.invocation = invocation;
    }

    /** Wraps Spring's cache interceptor. */
    static MethodInterceptor around(MethodInterceptor caching) {
        return invocation -> new CachedCall(invocation).through(caching);
    }

    static @Nullable CachedCall current() {
        return CURRENT.get();
    }

    /** Returns whether the method runs at once, unlike one that returns a publisher, which runs on subscription. */
    boolean returnsFuture() {
        return CompletableFuture.class.isAssignableFrom(getMethod().getReturnType());
    }

    void add(Load load) {
        List<Load> all = new ArrayList<>(loads);
        all.add(0, load);
        loads = all;
    }

    /** Throws this in place of running the method. From the cache, an error handler might swallow it and run that. */
    void refuse(CacheUnavailableException reason) {
        refusal = reason;
    }

    /** Returns the value that stands in for a load that has failed in this call. */
    @Nullable
    Object rescued(Guard guard, ByteBuffer key) {
        if (rescued != null) {
            for (var entry : rescued.entrySet()) {
                if (entry.getKey().isOf(guard, key)) {
                    return entry.getValue();
                }
            }
        }
        return null;
    }

    /** Returns false if a put is not the result of a miss, but a change. */
    boolean fill(Guard guard, ByteBuffer key, Object stored) {
        return loads.stream().anyMatch(load -> load.isOf(guard, key) && load.fill(stored));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Spring knows the method's return type.
    public @Nullable Object proceed() throws Throwable {
        if (refusal != null) {
            throw refusal;
        }
        CachedCall before = enter(null);
        try (Enclosure unused = Enclosure.enter()) {
            Object result = invocation.proceed();
            if (result instanceof CompletableFuture<?> future && returnsFuture() && !loads.isEmpty()) {
                return completedInThisCall(future);
            }
            loads.forEach(load -> load.ended(null));
            return result;
        } catch (Throwable failure) {
            failed(failure);
            throw failure;
        } finally {
            enter(before);
        }
    }

    @Override
    public Method getMethod() {
        return invocation.getMethod();
    }

    @Override
    public Object[] getArguments() {
        return invocation.getArguments();
    }

    @Override
    public @Nullable Object getThis() {
        return invocation.getThis();
    }

    @Override
    public AccessibleObject getStaticPart() {
        return invocation.getStaticPart();
    }

    private @Nullable Object through(MethodInterceptor caching) throws Throwable {
        try {
            return once(caching);
        } catch (Exception failure) {
            if (rescued == null) {
                throw failure;
            }
            // Again, so that Spring makes the older value into the method's result as it would any hit.
            loads = List.of();
            return once(caching);
        }
    }

    private @Nullable Object once(MethodInterceptor caching) throws Throwable {
        CachedCall before = enter(this);
        Object result = null;
        try {
            result = caching.invoke(this);
            return result;
        } finally {
            enter(before);
            List<Load> open = loads;
            if (awaitsFuture && result instanceof CompletableFuture<?> future) {
                var unused = future.whenComplete((value, failure) -> open.forEach(Load::close));
            } else {
                open.forEach(Load::close);
            }
        }
    }

    private void failed(Throwable failure) {
        for (Load load : loads) {
            load.ended(failure);
            Object older = load.rescue(failure);
            if (older != null) {
                rescued = rescued == null ? new HashMap<>() : rescued;
                rescued.put(load, older);
            }
        }
    }

    /** Returns a future whose dependants, Spring's put among them, run with this call current. */
    private CompletableFuture<?> completedInThisCall(CompletableFuture<?> future) {
        awaitsFuture = true;
        for (Load load : loads) {
            load.awaitFuture(future);
            PendingFutures.add(load);
        }
        var relayed = new CompletableFuture<@Nullable Object>();
        var unused = future.whenComplete((value, failure) -> {
            CachedCall before = enter(this);
            try {
                loads.forEach(load -> load.ended(failure));
                if (failure == null) {
                    relayed.complete(value);
                } else {
                    relayed.completeExceptionally(failure);
                }
            } finally {
                enter(before);
            }
        });
        return relayed;
    }

    private static @Nullable CachedCall enter(@Nullable CachedCall call) {
        CachedCall before = CURRENT.get();
        CURRENT.set(call);
        return before;
    }
}
