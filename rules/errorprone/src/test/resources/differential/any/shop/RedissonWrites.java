package shop;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.redisson.api.RBatch;
import org.redisson.api.RBucket;
import org.redisson.api.RedissonClient;

public class RedissonWrites {
    private final RedissonClient redisson;
    private final Rows rows = id -> "row " + id;

    public RedissonWrites(Shop shop) {
        redisson = shop.redisson;
    }

    public Object joinedBucket() {
        RBucket<String> bucket = redisson.getBucket("session:40");
        bucket.set("ann");
        bucket.expire(30, TimeUnit.MINUTES);
        return bucket.get();
    }

    public Object joinedTrySet() {
        return Arrays.asList(claim("a"), claim("a"));
    }

    private boolean claim(String nonce) {
        RBucket<String> bucket = redisson.getBucket("nonce:" + nonce);
        boolean first = bucket.trySet("1");
        if (first) {
            bucket.expire(5, TimeUnit.MINUTES);
        }
        return first;
    }

    public Object repeatedForTheBucketsReply() {
        RBucket<String> bucket = redisson.getBucket("session:41");
        bucket.set("ann");
        return bucket.expire(30, TimeUnit.MINUTES);
    }

    public Object leasedBucket() {
        return redisson.getBucket("lock:backup").trySet("1");
    }

    public Object spreadBuckets() {
        return Ids.each(id -> city(id));
    }

    private String city(long id) {
        RBucket<String> bucket = redisson.getBucket("city:" + id);
        String row = bucket.get();
        if (row == null) {
            row = rows.selectById(id);
            bucket.set(row, 1, TimeUnit.HOURS);
        }
        return row;
    }

    public Object spreadBatch() {
        RBatch batch = redisson.createBatch();
        for (long id = 0; id < Ids.COUNT; id++) {
            batch.getBucket("town:" + id).setAsync(rows.selectById(id), 60, TimeUnit.MINUTES);
        }
        return batch.execute().getResponses().size();
    }
}
