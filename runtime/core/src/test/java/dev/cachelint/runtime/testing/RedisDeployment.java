package dev.cachelint.runtime.testing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stand-alone server, a Cluster or a Sentinel group. Closing it stops every process and deletes its files. */
public sealed interface RedisDeployment extends AutoCloseable permits RedisServer, RedisCluster, RedisSentinel {
    /** Returns the servers that take writes now. */
    List<RedisServer> primaries();

    /**
     * Runs a command on a new connection to the primary that owns its key.
     *
     * @return a {@code String}, a {@code Long}, a {@code List} of replies, or null
     * @throws IllegalStateException with the server's text, for an error reply
     */
    @Nullable
    Object call(String... command);

    /** Runs a command whose reply is an integer. */
    default long integer(String... command) {
        return (Long) call(command);
    }

    @Override
    void close();
}
