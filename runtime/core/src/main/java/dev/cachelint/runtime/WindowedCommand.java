package dev.cachelint.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The Redis writes that take no TTL of their own, each joined to its {@code PEXPIRE} in one script. */
enum WindowedCommand {
    // Counters are read back as text, because Lua would round a number above 2^53.
    INCRBY("redis.call('GET', KEYS[1])"),
    HINCRBY("redis.call('HGET', KEYS[1], ARGV[3])"),
    INCRBYFLOAT("last"),
    HINCRBYFLOAT("last"),
    ZINCRBY("last"),
    LPUSH("redis.call('LLEN', KEYS[1])"),
    RPUSH("redis.call('LLEN', KEYS[1])"),
    HSET("sum"),
    HSETNX("sum"),
    SADD("sum"),
    ZADD("sum"),
    PFADD("sum");

    @SuppressWarnings("ImmutableEnumChecker") // LuaScript is immutable, but carries no annotation that says so.
    private final LuaScript script;

    WindowedCommand(String result) {
        // unpack fails at about 8,000 values, so they go in slices, of an even length to keep pairs together.
        script = LuaScript.of("local sum, last = 0\n"
                + "for first = 3, #ARGV, 1000 do\n"
                + "  last = redis.call('" + name() + "', KEYS[1], unpack(ARGV, first, math.min(first + 999, #ARGV)))\n"
                + "  if type(last) == 'number' then sum = sum + last end\n"
                + "end\n"
                + "local result = " + result + "\n"
                + "if ARGV[2] == 'sliding' or redis.call('PTTL', KEYS[1]) == -1 then\n"
                + "  redis.call('PEXPIRE', KEYS[1], ARGV[1])\n"
                + "end\n"
                + "return result");
    }

    ScriptReply run(RedisPort redis, byte[] key, List<byte[]> operands, Window window) {
        List<byte[]> arguments = new ArrayList<>(operands.size() + 2);
        arguments.add(Long.toString(window.nextMillis()).getBytes(UTF_8));
        arguments.add((window.isSliding() ? "sliding" : "fixed").getBytes(UTF_8));
        arguments.addAll(operands);
        return redis.eval(script, Collections.singletonList(key), arguments);
    }
}
