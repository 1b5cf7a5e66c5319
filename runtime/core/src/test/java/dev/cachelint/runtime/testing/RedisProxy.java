package dev.cachelint.runtime.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** A loopback proxy before one server, which can hold traffic, delay replies, and lose them. */
public final class RedisProxy implements AutoCloseable {
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger lostReplies = new AtomicInteger();
    private volatile Predicate<String> losesReplyTo = request -> false;
    private volatile boolean paused;
    private volatile long delayMillis;

    private RedisProxy(int target) throws IOException {
        listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
        background(() -> accept(target));
    }

    public static RedisProxy before(RedisServer server) {
        try {
            return new RedisProxy(server.port());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Lets Redis run the next request that holds this text, and breaks the connection in place of the reply. */
    public void loseNextReplyTo(String text) {
        AtomicBoolean armed = new AtomicBoolean(true);
        loseRepliesTo(request -> request.contains(text) && armed.getAndSet(false));
    }

    public void loseRepliesTo(Predicate<String> requests) {
        losesReplyTo = requests;
    }

    public int lostReplies() {
        return lostReplies.get();
    }

    public void setPaused(boolean paused) {
        this.paused = paused;
    }

    public void delayReplies(long millis) {
        delayMillis = millis;
    }

    @Override
    public void close() throws IOException {
        paused = false;
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void accept(int target) {
        while (!listener.isClosed()) {
            try {
                Socket client = listener.accept();
                background(() -> serve(client, target));
            } catch (IOException closed) {
                return;
            }
        }
    }

    private void serve(Socket client, int target) {
        sockets.add(client);
        try (client;
                Socket redis = new Socket(InetAddress.getLoopbackAddress(), target)) {
            AtomicBoolean doomed = new AtomicBoolean();
            background(() -> pump(redis, client, false, doomed));
            pump(client, redis, true, doomed);
        } catch (IOException serverIsDown) {
            // The client sees its connection close.
        } finally {
            sockets.remove(client);
        }
    }

    private void pump(Socket from, Socket to, boolean requests, AtomicBoolean doomed) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[65_536];
            for (int n; (n = from.getInputStream().read(buffer)) > 0; ) {
                while (paused) {
                    Thread.sleep(5);
                }
                if (requests && losesReplyTo.test(new String(buffer, 0, n, ISO_8859_1))) {
                    doomed.set(true);
                } else if (!requests && doomed.get()) {
                    lostReplies.incrementAndGet();
                    return;
                } else if (!requests && delayMillis > 0) {
                    Thread.sleep(delayMillis);
                }
                to.getOutputStream().write(buffer, 0, n);
            }
        } catch (IOException | InterruptedException ended) {
            // Closing both sockets tells the other side.
        }
    }

    private static void background(Runnable task) {
        Thread thread = new Thread(task, "redis-proxy");
        thread.setDaemon(true);
        thread.start();
    }
}
