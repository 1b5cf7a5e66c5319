package dev.cachelint.maven;

import dev.cachelint.runtime.testing.RedisServer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.Slowlog;

/** The commands that Redis ran for a shop. Unlike a TTL that is read back later, they give each length exactly. */
record Writes(List<List<String>> commands) {
    private static final int MOST = 100_000;

    /** Runs a compiled shop against a new server. */
    static Writes of(Path shop) throws Exception {
        List<URL> classes = new ArrayList<>();
        for (String module : List.of("common", "catalog", "account", "checkout", "app")) {
            classes.add(shop.resolve(module + "/target/classes").toUri().toURL());
        }
        ClassLoader tests = Thread.currentThread().getContextClassLoader();
        try (RedisServer server = RedisServer.start("--slowlog-log-slower-than", "0", "--slowlog-max-len", "" + MOST);
                URLClassLoader loader = new URLClassLoader(classes.toArray(URL[]::new), tests);
                Jedis jedis = new Jedis(RedisServer.HOST, server.port(), 60_000)) {
            // Spring scans for components with this one.
            Thread.currentThread().setContextClassLoader(loader);
            Object arguments = new String[] {RedisServer.HOST, "" + server.port()};
            loader.loadClass("shop.app.Shop").getMethod("main", String[].class).invoke(null, arguments);
            return new Writes(
                    jedis.slowlogGet(MOST).stream().map(Slowlog::getArgs).toList());
        } finally {
            Thread.currentThread().setContextClassLoader(tests);
        }
    }

    /** The TTLs that were given to keys with this prefix. */
    List<Double> seconds(String prefix) {
        return commands.stream()
                .filter(command -> command.size() > 2 && command.get(1).startsWith(prefix))
                .flatMap(command ->
                        command.size() == 5 ? ttl(command.get(3), command.get(4)) : ttl(command.get(0), command.get(2)))
                .toList();
    }

    private static Stream<Double> ttl(String word, String amount) {
        return switch (word.toUpperCase(Locale.ROOT)) {
            case "EX", "SETEX", "EXPIRE" -> Stream.of(Double.valueOf(amount));
            case "PX", "PSETEX", "PEXPIRE" -> Stream.of(Double.parseDouble(amount) / 1000);
            default -> Stream.empty();
        };
    }
}
