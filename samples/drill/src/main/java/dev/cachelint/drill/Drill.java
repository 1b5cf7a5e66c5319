package dev.cachelint.drill;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the three shops side by side, so that they meet the same requests, the same outage and the same machine. */
@Command(
        name = "drill",
        description = "Plays steady traffic through a mass expiry and a Redis outage, and draws the database's load.")
public final class Drill implements Callable<Integer> {
    static final int REQUESTS_A_SECOND = 1_000;

    @Option(names = "--seconds", defaultValue = "48", description = "How long it runs, 12 to 600 (${DEFAULT-VALUE}).")
    private int seconds;

    @Option(names = "--output", defaultValue = "${sys:drill.output:-drill.svg}", description = "The SVG file to write.")
    private Path output;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    @Spec
    private CommandSpec command;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Drill()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (seconds < 12 || seconds > 600) {
            throw new ParameterException(command.commandLine(), "--seconds must be 12 to 600, but was " + seconds);
        }
        Files.createDirectories(output.toAbsolutePath().getParent());
        var timeline = new Timeline(seconds);
        Map<Strategy, Recording> recordings = new EnumMap<>(Strategy.class);
        try (RedisServer server = RedisServer.start()) {
            List<Shop> shops = new ArrayList<>();
            for (Strategy strategy : Strategy.values()) {
                recordings.put(strategy, new Recording(timeline));
                shops.add(new Shop(strategy, timeline, server, recordings.get(strategy)));
            }
            // The guarded cache takes the longest, so it goes first.
            Collections.reverse(shops);
            long fillStart = System.nanoTime();
            for (Shop shop : shops) {
                shop.fill();
            }
            System.err.printf("Cached every key in %d ms%n", (System.nanoTime() - fillStart) / 1_000_000);
            play(timeline, server, shops, recordings.values());
            for (Shop shop : shops) {
                shop.close();
            }
        }
        Files.writeString(output, new Chart(timeline, recordings).svg());
        summarise(timeline, recordings);
        System.out.println("Drew " + output);
        return 0;
    }

    private static void play(
            Timeline timeline, RedisServer server, List<Shop> shops, Collection<Recording> recordings) {
        System.err.printf(
                "Playing for %d s: keys expire by %d s, Redis is killed at %d s and is back, empty, at %d s%n",
                timeline.seconds(), timeline.ttl(), timeline.redisKilled(), timeline.redisBack());
        long start = System.nanoTime();
        recordings.forEach(recording -> recording.start(start));
        var outage = CompletableFuture.runAsync(() -> {
            sleepUntil(start + SECONDS.toNanos(timeline.redisKilled()));
            server.kill();
            sleepUntil(start + SECONDS.toNanos(timeline.redisBack()));
            server.restart();
        });
        for (long request = 0; request < (long) timeline.seconds() * REQUESTS_A_SECOND; request++) {
            long dueAt = start + SECONDS.toNanos(request) / REQUESTS_A_SECOND;
            sleepUntil(dueAt);
            int id = ThreadLocalRandom.current().nextInt(Database.PRODUCTS);
            shops.forEach(shop -> shop.request(id, dueAt));
        }
        outage.join();
    }

    private static void sleepUntil(long nanoTime) {
        while (nanoTime - System.nanoTime() > 0) {
            LockSupport.parkNanos(nanoTime - System.nanoTime());
        }
    }

    private static void summarise(Timeline timeline, Map<Strategy, Recording> recordings) {
        String row = "%-14s %8s %8s %9s %10s %8s %12s%n";
        System.out.printf("%-14s %27s%n", "", "peak queries a second");
        System.out.printf(
                row,
                "",
                "expiry",
                "outage",
                "recovery",
                "requests",
                "failed",
                "over " + Recording.TOO_SLOW.toMillis() + " ms");
        recordings.forEach((strategy, recording) -> {
            int[] queries = recording.queries();
            System.out.printf(
                    row,
                    strategy.label,
                    peak(queries, 0, timeline.redisKilled()),
                    peak(queries, timeline.redisKilled(), timeline.redisBack()),
                    peak(queries, timeline.redisBack(), timeline.seconds()),
                    recording.requests(),
                    recording.failed(),
                    recording.slow());
        });
    }

    private static int peak(int[] series, int from, int to) {
        return Arrays.stream(series, from, to).max().orElseThrow();
    }
}
