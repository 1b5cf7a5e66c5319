package shop;

import io.lettuce.core.RedisFuture;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.api.reactive.RedisReactiveCommands;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.Arrays;
import java.util.Collections;

public class LettuceWrites {
    private final StatefulRedisConnection<String, String> connection;
    private final RedisCommands<String, String> commands;
    private final RedisAsyncCommands<String, String> async;
    private final RedisReactiveCommands<String, String> reactive;
    private final Rows rows = id -> "row " + id;

    public LettuceWrites(Shop shop) {
        connection = shop.lettuce;
        commands = connection.sync();
        async = connection.async();
        reactive = connection.reactive();
    }

    public Object joinedStrings() {
        commands.set("session:30", "ann");
        commands.expire("session:30", 1800);
        commands.set("session:31", "bob");
        commands.pexpire("session:31", 90_500);
        return commands.get("session:31");
    }

    public Object joinedSetnx() {
        commands.setex("nonce:old", 1000, "earlier");
        return Arrays.asList(claim("new"), claim("new"), claim("old"), claimBriefly("other"), claimBriefly("old"));
    }

    private boolean claim(String nonce) {
        boolean first = commands.setnx("nonce:" + nonce, "1");
        if (first) {
            commands.expire("nonce:" + nonce, 300);
        }
        return first;
    }

    private boolean claimBriefly(String nonce) {
        if (!commands.setnx("nonce:" + nonce, "1")) {
            return false;
        }
        commands.pexpire("nonce:" + nonce, 90_500);
        return true;
    }

    public Object joinedToSetArgs() {
        String first = commands.set("nonce:a", "1", SetArgs.Builder.nx());
        if ("OK".equals(first)) {
            commands.expire("nonce:a", 300);
        }
        String second = commands.set("nonce:b", "1", SetArgs.Builder.nx());
        if ("OK".equals(second)) {
            commands.pexpire("nonce:b", 90_500);
        }
        return Arrays.asList(first, second);
    }

    public Object joinedByTheAdapter() {
        connection.sync().incr("attempt:30");
        connection.sync().expire("attempt:30", 90);
        long count = connection.sync().incrby("attempt:31", 5);
        connection.sync().expire("attempt:31", 90);
        connection.sync().decr("attempt:32");
        connection.sync().expire("attempt:32", 90);
        connection.sync().hincrby("attempt:33", "sms", 4);
        connection.sync().expire("attempt:33", 90);
        double score = connection.sync().zincrby("attempt:34", 2.5, "ann");
        connection.sync().expire("attempt:34", 90);
        connection.sync().hset("attempt:35", "user", "ann");
        connection.sync().expire("attempt:35", 90);
        connection.sync().hmset("attempt:36", Collections.singletonMap("user", "ann"));
        connection.sync().expire("attempt:36", 90);
        connection.sync().hsetnx("attempt:37", "user", "ann");
        connection.sync().expire("attempt:37", 90);
        connection.sync().lpush("attempt:38", "a", "b");
        connection.sync().expire("attempt:38", 90);
        long length = connection.sync().rpush("attempt:39", "a", "b", "c");
        connection.sync().expire("attempt:39", 90);
        connection.sync().sadd("attempt:40", "a", "b");
        connection.sync().expire("attempt:40", 90);
        connection.sync().zadd("attempt:41", 7.0, "ann");
        connection.sync().expire("attempt:41", 90);
        connection.sync().pfadd("attempt:42", "a", "b");
        connection.sync().expire("attempt:42", 90);
        return Arrays.asList(count, score, length);
    }

    public Object joinedWindowByTheAdapter() {
        commands.setex("rate:old", 100, "1");
        return Arrays.asList(admit("new"), admit("new"), admit("old"));
    }

    private long admit(String user) {
        long count = connection.sync().incr("rate:" + user);
        if (count == 1) {
            connection.sync().expire("rate:" + user, 3600);
        }
        return count;
    }

    public Object joinedAsync() throws Exception {
        RedisFuture<String> stored = async.set("session:32", "ann");
        async.expire("session:32", 1800);
        async.setnx("session:33", "bob");
        async.expire("session:33", 1800);
        return Arrays.asList(stored.get(), async.get("session:33").get());
    }

    public Object repeatedAsync() throws Exception {
        async.set("session:34", "ann").get();
        return async.expire("session:34", 1800).get();
    }

    public Object repeatedReactive() {
        reactive.set("session:35", "ann").block();
        return reactive.expire("session:35", 1800).block();
    }

    public Object repeatedInAReactiveChain() {
        return reactive.set("session:36", "ann").then(reactive.expire("session:36", 1800)).block();
    }

    public Object spreadSetex() {
        return Ids.each(id -> commands.setex("genre:" + id, 3600, rows.selectById(id)));
    }

    public Object spreadSetArgs() {
        return Ids.each(id -> commands.set("author:" + id, rows.selectById(id), SetArgs.Builder.px(3_600_000)));
    }

    public Object spreadAsync() {
        return Ids.each(id -> async.setex("book:" + id, 3600, rows.selectById(id)).toCompletableFuture().join());
    }

    public Object spreadReactive() {
        return Ids.each(id -> reactive.setex("song:" + id, 3600, rows.selectById(id)).block());
    }
}
