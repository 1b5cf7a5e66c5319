package dev.cachelint.guard.redis;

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
 * <p>Times are the server's, in epoch milliseconds. The lease shares the value's key, so every script has
 * one Cluster slot, and deleting the key also takes away the right to write it.
 *
 * <p>The lease says who should load; the fence says whose result may be stored. A caller that takes over a lapsed lease
 * inherits the fence, since nothing has been invalidated meanwhile. The first of them to finish then stores its value,
 * and loads that outlast the lease cannot shut each other out for ever.
 *
 * <p>Once a cache has an epoch, every fence begins with it, a stored value keeps one, and any other entry is void.
 *
 * <p>With {@link PlainKeys}, the entry is only the header, and its payload lies under a second key.
 */
final class EntryFormat {
    static final byte VALUE = 'V';
    static final byte MISSING = 'M';
    static final byte LEASE = 'L';
    static final String NO_FENCE = "0000000000000000";

    // In a template, k is a kind, d a decimal digit and x a hexadecimal one.
    private static final String HEADER = "1:k:ddddddddddddd:ddddddddddddd:xxxxxxxxxxxxxxxx:";
    private static final int KIND_AT = 2;
    private static final int FRESH_UNTIL_AT = 4;
    private static final int LEASED_UNTIL_AT = 18;
    private static final int FENCE_AT = 32;
    private static final int TIME_DIGITS = 13;

    private static final String PRELUDE = """
            local time = redis.call('TIME')
            local now = time[1] * 1000 + math.floor(time[2] / 1000)
            local function digits(millis) return string.format('%013.0f', millis) end
            local entry = redis.pcall('GET', KEYS[1])
            if type(entry) ~= 'string' then entry = '' end
            if KEYS[2] and string.sub(entry, 1, 4) == '1:V:' then
              local value = redis.pcall('GET', KEYS[2])
              entry = type(value) == 'string' and entry .. value or '1:L:' .. string.sub(entry, 5)
            end
            """;

    /**
     * Takes a nonce, the lease, how long a key with no value lives, the epoch, and the {@link #stamp} of an entry to
     * disregard, or {@code *} to disregard any and revoke its fence. Returns {@code fresh, millis, entry} or
     * {@code busy, millis} or {@code won, leased until, fence}.
     */
    static final LuaScript CLAIM = LuaScript.of(PRELUDE + """
            local nonce, epoch, disregarded = ARGV[1], ARGV[4], ARGV[5]
            local millis = '(' .. string.rep('%d', 13) .. '):'
            local kind, freshUntil, leasedUntil, fence =
              string.match(entry, '^1:([VML]):' .. millis .. millis .. '(' .. string.rep('[0-9a-f]', 16) .. '):')
            if disregarded == '*' or (kind and string.sub(fence, 1, #epoch) ~= epoch) then kind = nil end
            local usable = kind and kind ~= 'L' and string.sub(entry, 1, 17) ~= disregarded
            if usable and tonumber(freshUntil) > now then return {'fresh', freshUntil - now, entry} end
            if kind and tonumber(leasedUntil) > now then
              -- A client that lost the reply sends the claim again.
              if kind == 'L' and string.sub(entry, 50) == nonce then return {'won', leasedUntil, fence} end
              return {'busy', leasedUntil - now}
            end
            -- What lies under the plain key is void, or a write that no earlier load may undo.
            if not usable and KEYS[2] and redis.call('DEL', KEYS[2]) == 1 then kind = nil end
            if not kind or fence == string.rep('0', 16) then
              -- With the time in it, a claim that is sent again cannot bring back a deleted fence.
              fence = string.sub(epoch .. redis.sha1hex(nonce .. ':' .. time[1] .. ':' .. time[2]), 1, 16)
            end
            leasedUntil = digits(now + ARGV[2])
            if usable then
              redis.call('SETRANGE', KEYS[1], 18, leasedUntil .. ':' .. fence)
            else
              redis.call('SET', KEYS[1], '1:L:' .. digits(0) .. ':' .. leasedUntil .. ':' .. fence .. ':' .. nonce, 'PX', ARGV[3])
            end
            return {'won', leasedUntil, fence}
            """);

    /**
     * Takes the fence, the next one, the kind, the time it is fresh, the physical TTL, the payload, and
     * {@code load} or {@code put}. Returns 1 if stored.
     */
    static final LuaScript STORE = LuaScript.of(PRELUDE + """
            if string.sub(entry, 33, 48) ~= ARGV[1] then return 0 end
            local header = '1:' .. ARGV[3] .. ':' .. digits(now + ARGV[4]) .. ':' .. digits(0) .. ':' .. ARGV[2] .. ':'
            if not KEYS[2] then
              redis.call('SET', KEYS[1], header .. ARGV[6], 'PX', ARGV[5])
              return 1
            end
            -- A load gives way to what a program without the guard has written since the claim.
            local yields = ARGV[7] == 'load' and string.sub(entry, 3, 3) == 'L' and redis.call('EXISTS', KEYS[2]) == 1
            if not yields then redis.call('SET', KEYS[2], ARGV[6], 'PX', ARGV[5]) end
            redis.call('SET', KEYS[1], header, 'PX', ARGV[5])
            return yields and 0 or 1
            """);

    /** Takes the end of a lease, its fence and a delay, and ends that lease after the delay if it is the current one. */
    static final LuaScript RELEASE = LuaScript.of(PRELUDE + """
            if string.sub(entry, 19, 48) == ARGV[1] .. ':' .. ARGV[2] then
              redis.call('SETRANGE', KEYS[1], 18, digits(ARGV[3] == '0' and 0 or now + ARGV[3]))
            end
            """);

    static final LuaScript DELETE = LuaScript.of("""
            if KEYS[2] then redis.call('DEL', KEYS[2]) end
            return redis.call('DEL', KEYS[1])
            """);

    /**
     * Takes the epoch and a TTL, and returns the entry that a header and its plain key make. Until the cache has an epoch,
     * a plain key with no header is given one, and no more than that TTL.
     */
    static final LuaScript READ_PLAIN = LuaScript.of(PRELUDE + """
            if entry ~= '' then return entry end
            local value = ARGV[1] == '' and redis.pcall('GET', KEYS[2])
            if type(value) ~= 'string' then return nil end
            local left = redis.call('PTTL', KEYS[2])
            if left < 0 or left > tonumber(ARGV[2]) then
              left = tonumber(ARGV[2])
              redis.pcall('PEXPIRE', KEYS[2], ARGV[2])
            end
            local header = '1:V:' .. digits(now + left) .. ':' .. digits(0) .. ':' .. string.rep('0', 16) .. ':'
            redis.pcall('SET', KEYS[1], header, 'PX', string.format('%.0f', left + 1))
            return header .. value
            """);

    /** Takes the epoch, and deletes a plain key unless it was stored in that epoch. */
    static final LuaScript DELETE_VOID = LuaScript.of("""
            local header = redis.pcall('GET', KEYS[1])
            if type(header) ~= 'string' or not string.find(header, '^1:V:%d+:%d+:' .. ARGV[1]) then
              redis.call('DEL', KEYS[2])
            end
            """);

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
        return time(entry, FRESH_UNTIL_AT);
    }

    static long leasedUntil(byte[] entry) {
        return time(entry, LEASED_UNTIL_AT);
    }

    static boolean isOfEpoch(byte[] entry, String epoch) {
        return epoch.isEmpty() || epoch.equals(new String(entry, FENCE_AT, epoch.length(), US_ASCII));
    }

    /** Returns the part of the header that tells one stored value from the next. */
    static byte[] stamp(byte[] entry) {
        return Arrays.copyOf(entry, FRESH_UNTIL_AT + TIME_DIGITS);
    }

    static byte[] payload(byte[] entry) {
        return Arrays.copyOfRange(entry, HEADER.length(), entry.length);
    }

    private static long time(byte[] entry, int at) {
        long millis = 0;
        for (int i = at; i < at + TIME_DIGITS; i++) {
            millis = millis * 10 + (entry[i] - '0');
        }
        return millis;
    }

    private static boolean fits(char template, byte actual) {
        boolean digit = actual >= '0' && actual <= '9';
        return switch (template) {
            case 'k' -> actual == VALUE || actual == MISSING || actual == LEASE;
            case 'd' -> digit;
            case 'x' -> digit || (actual >= 'a' && actual <= 'f');
            default -> actual == template;
        };
    }
}
