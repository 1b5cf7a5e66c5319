package dev.cachelint.runtime.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * One {@code redis-server} process on a free loopback port, with no persistence.
 *
 * <p>Where the program is not on the PATH, starting one skips the test, or fails it under
 * {@code -Dcachelint.requireTools=true}.
 */
public final class RedisServer implements RedisDeployment {
    public static final String HOST = "127.0.0.1";

    private static final String PROGRAM = "redis-server";
    private static final int CLUSTER_BUS_OFFSET = 10_000;
    private static final Pattern READY = Pattern.compile("Ready to accept connections|Sentinel ID is");

    private final int port = freePort();
    private final Path folder;
    private final List<String> arguments;
    private final Thread cleanUp = new Thread(this::destroy);
    private volatile @Nullable Process process;

    private RedisServer(String configuration, List<String> arguments) throws IOException {
        this.arguments = arguments;
        folder = Files.createTempDirectory("cache-lint-redis");
        Files.writeString(
                folder.resolve("redis.conf"), "port " + port + "\nbind " + HOST + "\n" + configuration + "\n");
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    /** Starts a server and waits until it listens. The arguments, such as {@code "--maxmemory", "1mb"}, win. */
    public static RedisServer start(String... arguments) {
        return start("save \"\"", List.of(arguments));
    }

    static RedisServer start(String configuration, List<String> arguments) {
        requireProgram();
        for (int attempt = 1; ; attempt++) {
            RedisServer server;
            try {
                server = new RedisServer(configuration, arguments);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            try {
                server.restart();
                return server;
            } catch (IllegalStateException e) {
                server.close();
                // Another process may have taken the port since it was found free.
                if (attempt == 3) {
                    throw e;
                }
            }
        }
    }

    /** Returns a free port below the ephemeral range, where no outgoing connection takes it during a restart. */
    public static int freePort() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(12_000, 22_000);
            if (isFree(port) && isFree(port + CLUSTER_BUS_OFFSET)) {
                return port;
            }
        }
    }

    public int port() {
        return port;
    }

    public String uri() {
        return "redis://" + HOST + ":" + port;
    }

    @Override
    public List<RedisServer> primaries() {
        return List.of(this);
    }

    /** Logs in first, if the server was started with {@code --requirepass}. */
    @Override
    public @Nullable Object call(String... command) {
        try (RespConnection connection = new RespConnection(port)) {
            int password = arguments.indexOf("--requirepass") + 1;
            if (password > 0) {
                connection.call("AUTH", arguments.get(password));
            }
            return connection.call(command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the process as a crash would. */
    public void kill() {
        Process running = process;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
    }

    /** Suspends the process: connections stay open and get no answer. */
    public void freeze() {
        signal("-STOP");
    }

    /** Lets a frozen process go on. */
    public void thaw() {
        signal("-CONT");
    }

    /** Restarts without the snapshot, if one was saved. */
    public void restartEmpty() {
        kill();
        try {
            Files.deleteIfExists(folder.resolve("dump.rdb"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        restart();
    }

    /** Kills the process if it runs, and starts a server on the same port, with what {@code SAVE} wrote last. */
    public void restart() {
        kill();
        List<String> command = new ArrayList<>(List.of(PROGRAM, "redis.conf"));
        command.addAll(arguments);
        Path log = folder.resolve("redis.log");
        try {
            Process started = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process = started;
            // The log, unlike a PING, cannot be another program's answer, and works with TLS.
            Await.until(
                    "redis-server listens on port " + port,
                    () -> !started.isAlive()
                            || READY.matcher(Files.readString(log)).find());
            if (!started.isAlive()) {
                throw new IllegalStateException("redis-server did not start:\n" + Files.readString(log));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (Runtime.getRuntime().removeShutdownHook(cleanUp)) {
            destroy();
        }
    }

    private void destroy() {
        kill();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void signal(String signal) {
        if (!process.isAlive()) {
            throw new IllegalStateException("The server on port " + port + " is not running");
        }
        try {
            // The shell's own kill: slim images have no /bin/kill.
            Process kill = new ProcessBuilder("sh", "-c", "kill " + signal + " " + process.pid()).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("kill " + signal + " failed");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    private static void requireProgram() {
        if (Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, PROGRAM)))) {
            return;
        }
        String reason = PROGRAM + " is not on the PATH";
        if (Boolean.getBoolean("cachelint.requireTools")) {
            throw new AssertionError(reason);
        }
        System.err.println("Skipping tests against Redis: " + reason);
        throw new TestAbortedException(reason);
    }
}
