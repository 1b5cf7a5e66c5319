package dev.cachelint.guard.invalidation;

import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.ScriptFamily;

/**
 * The scripts over one version's log, {@code KEYS[1]}, and its state, {@code KEYS[2]}. These are released formats.
 *
 * <p>The log is a capped stream. An entry's first field is {@code key}. A second names the node that wrote it: {@code
 * from}, or {@code early} if the key's entry is yet to be deleted. Unlike Pub/Sub a stream works through every client
 * and topology, a reader that was away can catch up, and one that cannot catch up knows it.
 *
 * <p>The state is a hash of the {@code epoch}, {@code since} when it holds, the token of the last time that the cache
 * was {@code cleared}, and for each other version {@code vN} until when it must hear of invalidations.
 *
 * <p>Each script that adds begins with a write that takes no memory. A full Redis lets such a script go on, so
 * invalidations flow while it refuses entries.
 */
final class LogScripts {
    static final int BATCH = 500;

    private static final String NOW = """
            local time = redis.call('TIME')
            local now = time[1] * 1000 + math.floor(time[2] / 1000)
            """;

    private static final String FIRST_WRITE = "redis.call('XTRIM', KEYS[1], 'MAXLEN', '~', 10000)\n";

    // What is unused is gone after a day at the soonest; what is used is renewed half way.
    private static final String KEEP = """
            local function keep(seconds)
              if redis.call('TTL', KEYS[1]) < seconds then redis.call('EXPIRE', KEYS[1], 2 * seconds) end
              if redis.call('TTL', KEYS[2]) < seconds then redis.call('EXPIRE', KEYS[2], 2 * seconds) end
            end
            """;

    private static final String WITH_PEERS = """
            local function withPeers(reply)
              local state = redis.call('HGETALL', KEYS[2])
              for i = 1, #state, 2 do
                local version = string.match(state[i], '^v(%d+)$')
                if version and tonumber(state[i + 1]) > now then table.insert(reply, version) end
              end
              return reply
            end
            """;

    /**
     * Takes how long to keep the log, or 0 for another version's, which is not made if absent; the second field and its
     * value; and the keys. Returns the last id and the other versions.
     */
    static final LuaScript APPEND = LuaScript.of(NOW + KEEP + WITH_PEERS + FIRST_WRITE + """
            local id = ''
            if ARGV[1] == '0' and redis.call('EXISTS', KEYS[1]) == 0 then return {id} end
            for i = 4, #ARGV do
              id = redis.call('XADD', KEYS[1], 'MAXLEN', '~', 10000, '*', 'key', ARGV[i], ARGV[2], ARGV[3])
            end
            if ARGV[1] ~= '0' then keep(tonumber(ARGV[1])) end
            return withPeers({id})
            """);

    /** Takes how long to keep the log, and a new epoch. Returns an id and the other versions. */
    static final LuaScript CLEAR = LuaScript.of(NOW + KEEP + WITH_PEERS + FIRST_WRITE + """
            local since = math.max(now, (tonumber(redis.call('HGET', KEYS[2], 'since')) or 0) + 1)
            redis.call('HSET', KEYS[2], 'epoch', ARGV[2], 'since', string.format('%.0f', since), 'cleared', ARGV[2])
            local id = redis.call('XADD', KEYS[1], 'MAXLEN', '~', 10000, '*', 'cleared', '')
            keep(tonumber(ARGV[1]))
            return withPeers({id})
            """);

    /** Takes another version and for how many milliseconds it must hear of this one's invalidations. */
    static final LuaScript INTRODUCE = LuaScript.of(NOW + FIRST_WRITE + """
            local ends = math.max(now + ARGV[2], tonumber(redis.call('HGET', KEYS[2], 'v' .. ARGV[1])) or 0)
            redis.call('HSET', KEYS[2], 'v' .. ARGV[1], string.format('%.0f', ends))
            if redis.call('PTTL', KEYS[2]) < tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[2], ARGV[2]) end
            """);

    /**
     * Takes the id read last; an id that this node wrote; the {@code since} and {@code cleared} that it knows; the time
     * of its last read, or 0; an epoch to begin if data was lost; how long to keep the log; and 1 to try on {@code
     * KEYS[3]} that invalidations can be written. Returns the time, how the read went, the new last id, the epoch,
     * {@code since}, {@code cleared}, and three items for each invalidation: the key, the second field and its value.
     */
    static final LuaScript READ = LuaScript.of(NOW + KEEP + """
            redis.call('DEL', KEYS[3])
            if ARGV[8] == '1' then
              redis.call('XTRIM', KEYS[3], 'MAXLEN', 1)
              redis.call('HGETALL', KEYS[2])
              redis.call('XADD', KEYS[3], '*', 'key', '')
              redis.call('DEL', KEYS[3])
            end
            local cursor, lastRead, how = ARGV[1], tonumber(ARGV[5]), 'WHOLE'
            local state = redis.call('HMGET', KEYS[2], 'epoch', 'since', 'cleared')
            local epoch, since, cleared = state[1] or '', tonumber(state[2]) or 0, state[3] or ''
            local entries = redis.call('XRANGE', KEYS[1], cursor, '+', 'COUNT', 501)
            if lastRead == 0 then
              how = 'FIRST'
            elseif not state[1] or since < tonumber(ARGV[3]) then
              how = 'LOST'
            elseif not (entries[1] and entries[1][1] == cursor) then
              local oldest = redis.call('XRANGE', KEYS[1], '-', '+', 'COUNT', 1)[1]
              local outrun = entries[1] and entries[1][1] == oldest[1] and redis.call('XLEN', KEYS[1]) >= 10000
              how = outrun and 'OUTRUN' or 'LOST'
            elseif ARGV[2] ~= '' and not redis.call('XRANGE', KEYS[1], ARGV[2], ARGV[2])[1] then
              how = 'LOST'
            end
            -- A later epoch shows that another node has seen the loss first.
            local renew = how == 'LOST' and (since < lastRead or since <= tonumber(ARGV[3]))
            if renew then
              epoch, since = ARGV[6], math.max(now, since + 1, ARGV[3] + 1)
              if cleared == '' then cleared = ARGV[4] end
            end
            if renew or not state[1] then
              redis.call('HSET', KEYS[2], 'epoch', epoch, 'since', string.format('%.0f', since), 'cleared', cleared)
            end
            local reply = {now, how, cursor, epoch, since, cleared}
            if how == 'WHOLE' then
              reply[3] = entries[#entries][1]
              for i = 2, #entries do
                local fields = entries[i][2]
                if fields[1] ~= 'start' and fields[1] ~= 'cleared' then
                  for j = 2, 4 do table.insert(reply, fields[j] or '') end
                end
              end
            else
              local last = not renew and redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
              reply[3] = last and last[1] or redis.call('XADD', KEYS[1], '*', 'start', '')
            end
            keep(tonumber(ARGV[7]))
            return reply
            """);

    /**
     * Takes an id, or nothing to begin at the end. Returns the last id read, or nothing if there is no log, and the keys
     * of entries that name no node.
     */
    static final LuaScript READ_UNSIGNED = LuaScript.of("""
            local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
            if not last or ARGV[1] == '' then return {last and last[1] or ''} end
            local reply = {ARGV[1]}
            for _, entry in ipairs(redis.call('XRANGE', KEYS[1], ARGV[1], '+', 'COUNT', 501)) do
              reply[1] = entry[1]
              if entry[1] ~= ARGV[1] and entry[2][1] == 'key' and not entry[2][3] then table.insert(reply, entry[2][2]) end
            end
            return reply
            """);

    /** Takes any number of logs, and returns the last id of each. It fails on a Redis that refuses writes. */
    static final ScriptFamily LAST_IDS = ScriptFamily.of(forEachLog -> FIRST_WRITE
            + "local ids = {}\n"
            + forEachLog.apply("ids[@] = (redis.call('XREVRANGE', KEYS[@], '+', '-', 'COUNT', 1)[1] or {''})[1]")
            + "return ids");

    /**
     * On the namespace's list of versions: takes this one, and for how many milliseconds it stays listed. Returns each
     * listed version and the time that it has left.
     */
    static final LuaScript REGISTER = LuaScript.of(NOW + """
            redis.call('HDEL', KEYS[1], '')
            local ends = math.max(now + ARGV[2], tonumber(redis.call('HGET', KEYS[1], ARGV[1])) or 0)
            redis.call('HSET', KEYS[1], ARGV[1], string.format('%.0f', ends))
            if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
            local listed, reply = redis.call('HGETALL', KEYS[1]), {}
            for i = 1, #listed, 2 do
              if listed[i + 1] - now > 0 then
                table.insert(reply, listed[i])
                table.insert(reply, listed[i + 1] - now)
              else
                redis.call('HDEL', KEYS[1], listed[i])
              end
            end
            return reply
            """);

    private LogScripts() {}
}
