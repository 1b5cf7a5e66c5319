package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.runtime.ExpiringEntry;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A real connection whose calls are counted, and can be lost on the way there or back. */
final class FaultyPort implements RedisPort {
    final AtomicInteger gets = new AtomicInteger();
    final AtomicInteger entryScripts = new AtomicInteger();
    volatile Thread lastReader;
    volatile Supplier<Boolean> loses = () -> false;
    private final RedisPort real;

    FaultyPort(RedisPort real) {
        this.real = real;
    }

    void cut() {
        loses = () -> true;
    }

    void mend() {
        loses = () -> false;
    }

    @Override
    public byte[] get(byte[] key) {
        gets.incrementAndGet();
        lastReader = Thread.currentThread();
        return call(() -> real.get(key));
    }

    @Override
    public ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        if (!new String(keys.get(0), UTF_8).contains("#")) {
            entryScripts.incrementAndGet();
        }
        return call(() -> real.eval(script, keys, arguments));
    }

    @Override
    public void set(byte[] key, byte[] value, long ttlMillis) {
        throw new AssertionError("An unfenced write");
    }

    @Override
    public boolean setIfAbsent(byte[] key, byte[] value, long ttlMillis) {
        throw new AssertionError("An unfenced write");
    }

    @Override
    public void setAll(List<ExpiringEntry> entries) {
        throw new AssertionError("An unfenced write");
    }

    private <T> T call(Supplier<T> command) {
        if (loses.get()) {
            throw new IllegalStateException("The request was lost");
        }
        T reply = command.get();
        if (loses.get()) {
            throw new IllegalStateException("The reply was lost");
        }
        return reply;
    }
}
