package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cachelint.runtime.LuaScript;
import java.util.Arrays;

/**
 * Version 1 of an entry in Redis, and the scripts that write it. This is a released format.
 *
 * <pre>
 * 1:V:1767225600000:0000000000000:0000000000000000:{"id":7}
 * | | fresh until   leased until  fence            payload
 * | V a value, M a missing row, L only a lease
 * version
 * </pre>
 *
 * <p>Times are the server's, in epoch milliseconds. The lease shares the value's key, so every script has one key and
 * one Cluster slot, and deleting the key also takes away the right to write it.
 *
 * <p>The lease says who should load; the fence says whose result may be stored. A caller that takes over a lapsed lease
 * inherits the fence, since nothing has been invalidated meanwhile. The first of them to finish then stores its value,
 * and loads that outlast the lease cannot shut each other out for ever.
 */
final class EntryFormat {
    static final byte VALUE = 'V';
    static final byte MISSING = 'M';

    // In a template, k is a kind, d a decimal digit and x a hexadecimal one.
    private static final String HEADER = "1:k:ddddddddddddd:ddddddddddddd:xxxxxxxxxxxxxxxx:";
    private static final int KIND_AT = 2;
    private static final int FRESH_UNTIL_AT = 4;
    private static final int FRESH_UNTIL_END = 17;

    private static final String PRELUDE = """
            local time = redis.call('TIME')
            local now = time[1] * 1000 + math.floor(time[2] / 1000)
            local function digits(millis) return string.format('%013.0f', millis) end
            local noFence = string.rep('0', 16)
            """;

    /**
     * Takes a nonce, the lease, how long a key with no value lives, and the {@link #stamp} of an entry to disregard.
     * Returns {@code fresh, millis, entry} or {@code busy, millis} or {@code won, leased until, fence}.
     */
    static final LuaScript CLAIM = LuaScript.of(PRELUDE + """
            local entry = redis.pcall('GET', KEYS[1])
            local kind, freshUntil, leasedUntil, fence
            if type(entry) == 'string' then
              local millis = '(' .. string.rep('%d', 13) .. '):'
              kind, freshUntil, leasedUntil, fence =
                string.match(entry, '^1:([VML]):' .. millis .. millis .. '(' .. string.rep('[0-9a-f]', 16) .. '):')
            end
            local usable = kind and kind ~= 'L' and string.sub(entry, 1, 17) ~= ARGV[4]
            if usable and tonumber(freshUntil) > now then return {'fresh', freshUntil - now, entry} end
            if kind and tonumber(leasedUntil) > now then return {'busy', leasedUntil - now} end
            if not kind or fence == noFence then
              -- With the time in it, a claim that the client sends again cannot bring back a deleted fence.
              fence = string.sub(redis.sha1hex(ARGV[1] .. ':' .. time[1] .. ':' .. time[2]), 1, 16)
            end
            leasedUntil = digits(now + ARGV[2])
            if usable then
              redis.call('SETRANGE', KEYS[1], 18, leasedUntil .. ':' .. fence)
            else
              local header = '1:L:' .. digits(0) .. ':' .. leasedUntil .. ':' .. fence .. ':'
              redis.call('SET', KEYS[1], header, 'PX', ARGV[3])
            end
            return {'won', leasedUntil, fence}
            """);

    /** Takes the fence, the kind, the time it is fresh, the physical TTL and the payload. Returns 1 if stored. */
    static final LuaScript STORE = LuaScript.of(PRELUDE + """
            if redis.pcall('GETRANGE', KEYS[1], 32, 47) ~= ARGV[1] then return 0 end
            local header = '1:' .. ARGV[2] .. ':' .. digits(now + ARGV[3]) .. ':' .. digits(0) .. ':' .. noFence .. ':'
            redis.call('SET', KEYS[1], header .. ARGV[5], 'PX', ARGV[4])
            return 1
            """);

    /** Takes the end of a lease and its fence, and ends that lease if it is still the current one. */
    static final LuaScript RELEASE = LuaScript.of("""
            if redis.pcall('GETRANGE', KEYS[1], 18, 47) == ARGV[1] .. ':' .. ARGV[2] then
              redis.call('SETRANGE', KEYS[1], 18, string.rep('0', 13))
            end
            """);

    static final LuaScript DELETE = LuaScript.of("return redis.call('DEL', KEYS[1])");

    private EntryFormat() {}

    static boolean hasHeader(byte[] entry) {
        if (entry.length < HEADER.length()) {
            return false;
        }
        for (int i = 0; i < HEADER.length(); i++) {
            if (!fits(HEADER.charAt(i), entry[i])) {
                return false;
            }
        }
        return true;
    }

    static byte kind(byte[] entry) {
        return entry[KIND_AT];
    }

    static long freshUntil(byte[] entry) {
        return Long.parseLong(new String(entry, FRESH_UNTIL_AT, FRESH_UNTIL_END - FRESH_UNTIL_AT, US_ASCII));
    }

    /** Returns the part of the header that tells one stored value from the next. */
    static byte[] stamp(byte[] entry) {
        return Arrays.copyOf(entry, FRESH_UNTIL_END);
    }

    static byte[] payload(byte[] entry) {
        return Arrays.copyOfRange(entry, HEADER.length(), entry.length);
    }

    private static boolean fits(char template, byte actual) {
        boolean digit = actual >= '0' && actual <= '9';
        return switch (template) {
            case 'k' -> actual == VALUE || actual == MISSING || actual == 'L';
            case 'd' -> digit;
            case 'x' -> digit || (actual >= 'a' && actual <= 'f');
            default -> actual == template;
        };
    }
}
