package dev.cachelint.errorprone.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.runtime.testing.RedisServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a program returned, and left in an empty Redis or in the local cache whose map it returned.
 *
 * @param ttls in milliseconds, or -1
 * @param commands what the clients sent, such as {@code SET NX PX}. A script is one, and is named by all that it ran
 * @param elapsed the milliseconds that a TTL may have lost before it was read
 */
record Run(String result, Map<String, String> values, Map<String, Long> ttls, List<String> commands, long elapsed) {
    private static final String END = "end-of-run";
    private static final Pattern NAME_OR_OPTION = Pattern.compile("\"((?<=] \")\\w+|NX|EX|PX)\"");
    private static final String READ_ALL = """
            local function read(key)
              local kind = redis.call('type', key).ok
              if kind == 'string' then return {redis.call('get', key)} end
              if kind == 'hash' then return redis.call('hgetall', key) end
              if kind == 'list' then return redis.call('lrange', key, 0, -1) end
              if kind == 'set' then return redis.call('sort', key, 'alpha') end
              return redis.call('zrange', key, 0, -1, 'withscores')
            end
            local entries = {}
            for i, key in ipairs(redis.call('keys', '*')) do entries[i] = {key, read(key), redis.call('pttl', key)} end
            return entries""";

    static Run of(Callable<?> program, RedisServer redis, Callable<AtomicLong> ticker) throws Exception {
        redis.call("FLUSHALL");
        try (Socket monitor = new Socket(InetAddress.getAllByName(RedisServer.HOST)[0], redis.port())) {
            BufferedReader seen = watch(monitor);
            long start = System.nanoTime();
            Object result = program.call();
            if (result instanceof ConcurrentMap<?, ?> cache) {
                return ofLocal(cache, ticker.call());
            }
            redis.call("ECHO", END);
            List<String> commands =
                    commands(seen.lines().takeWhile(line -> !line.contains(END)).toList());
            Map<String, String> values = new TreeMap<>();
            Map<String, Long> ttls = new TreeMap<>();
            for (Object each : (List<?>) Objects.requireNonNull(redis.call("EVAL", READ_ALL, "0"))) {
                List<?> entry = (List<?>) each;
                String key = String.valueOf(entry.get(0));
                // Redisson leaves a key with a random name for each unlock.
                if (!key.startsWith("redisson_unlock_latch:")) {
                    values.put(key, String.valueOf(entry.get(1)));
                    ttls.put(key, (Long) entry.get(2));
                }
            }
            return new Run(String.valueOf(result), values, ttls, commands, (System.nanoTime() - start) / 1_000_000 + 2);
        }
    }

    /** Reads each entry once a second of the ticker's time, so a read that renewed it would show. */
    private static Run ofLocal(Map<?, ?> cache, AtomicLong ticker) {
        Map<?, ?> entries = Map.copyOf(cache);
        Map<String, String> values = new TreeMap<>();
        Map<String, Long> ttls = new TreeMap<>();
        entries.forEach((key, value) -> values.put(key.toString(), value.toString()));
        for (long millis = 0; millis <= TimeUnit.HOURS.toMillis(2); millis += 1_000) {
            for (Object key : entries.keySet()) {
                if (cache.get(key) == null) {
                    ttls.putIfAbsent(key.toString(), millis);
                }
            }
            ticker.addAndGet(TimeUnit.SECONDS.toNanos(1));
        }
        values.keySet().forEach(key -> ttls.putIfAbsent(key, -1L));
        return new Run("", values, ttls, List.of(), 0);
    }

    private static List<String> commands(List<String> monitored) {
        List<String> commands = new ArrayList<>();
        for (String line : monitored) {
            String command = NAME_OR_OPTION
                    .matcher(line.toUpperCase(Locale.ROOT))
                    .results()
                    .map(word -> word.group(1))
                    .collect(Collectors.joining(" "));
            if (line.contains(" lua] ")) {
                int script = commands.size() - 1;
                commands.set(script, (commands.get(script) + " " + command).strip());
            } else {
                commands.add(command.startsWith("EVAL") ? "" : command);
            }
        }
        commands.removeIf(String::isEmpty);
        return commands;
    }

    private static BufferedReader watch(Socket monitor) throws IOException {
        monitor.setSoTimeout(60_000);
        monitor.getOutputStream().write("MONITOR\r\n".getBytes(UTF_8));
        BufferedReader seen = new BufferedReader(new InputStreamReader(monitor.getInputStream(), UTF_8));
        seen.readLine();
        return seen;
    }
}
