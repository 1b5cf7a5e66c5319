package dev.cachelint.errorprone.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.runtime.testing.RedisServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/**
 * What a program returned, and left in an empty Redis.
 *
 * @param ttls in milliseconds, or -1
 * @param commands the names of those that the client sent, without those that its scripts ran
 * @param elapsed the milliseconds that a TTL may have lost before it was read
 */
record Run(String result, Map<String, String> values, Map<String, Long> ttls, List<String> commands, long elapsed) {
    private static final String END = "end-of-run";
    private static final String READ = """
            local kind = redis.call('type', KEYS[1]).ok
            if kind == 'string' then return {redis.call('get', KEYS[1])} end
            if kind == 'hash' then return redis.call('hgetall', KEYS[1]) end
            if kind == 'list' then return redis.call('lrange', KEYS[1], 0, -1) end
            if kind == 'set' then return redis.call('sort', KEYS[1], 'alpha') end
            return redis.call('zrange', KEYS[1], 0, -1, 'withscores')""";

    static Run of(Callable<?> program, RedisServer redis) throws Exception {
        redis.call("FLUSHALL");
        try (Socket monitor = new Socket(InetAddress.getAllByName(RedisServer.HOST)[0], redis.port())) {
            BufferedReader seen = watch(monitor);
            long start = System.nanoTime();
            String result = String.valueOf(program.call());
            redis.call("ECHO", END);
            List<String> commands = seen.lines()
                    .takeWhile(line -> !line.contains(END))
                    .filter(line -> !line.contains(" lua] "))
                    .map(line -> line.split("\"", 3)[1].toUpperCase(Locale.ROOT))
                    .toList();
            Map<String, String> values = new TreeMap<>();
            Map<String, Long> ttls = new TreeMap<>();
            for (Object each : (List<?>) Objects.requireNonNull(redis.call("KEYS", "*"))) {
                String key = String.valueOf(each);
                values.put(key, String.valueOf(redis.call("EVAL", READ, "1", key)));
                ttls.put(key, redis.integer("PTTL", key));
            }
            return new Run(result, values, ttls, commands, (System.nanoTime() - start) / 1_000_000 + 2);
        }
    }

    private static BufferedReader watch(Socket monitor) throws IOException {
        monitor.setSoTimeout(60_000);
        monitor.getOutputStream().write("MONITOR\r\n".getBytes(UTF_8));
        BufferedReader seen = new BufferedReader(new InputStreamReader(monitor.getInputStream(), UTF_8));
        seen.readLine();
        return seen;
    }
}
