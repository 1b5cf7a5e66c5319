package shop;

import vendor.RedisStore;

public class WrappedWrites {
    private final TemplateStore own;
    private final RedisStore unseen;
    private final Rows rows = id -> "row " + id;

    public WrappedWrites(Shop shop) {
        own = new TemplateStore(shop);
        unseen = new RedisStore(shop.jedis);
    }

    public void joinedByAnOverload() {
        own.set("session:80", "ann");
        own.expire("session:80", 1800);
    }

    public void joinedByAnUnseenOverload() {
        unseen.set("session:81", "ann");
        unseen.expire("session:81", 1800);
    }

    public void spreadThroughAnUnseenWrapper() {
        for (long id = 0; id < Ids.COUNT; id++) {
            unseen.set("vendor:" + id, rows.selectById(id), 3600L);
        }
    }
}
