package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.knowledge.Row;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wrappers in jars, declared ones, inferred rows, and classes of one name. */
class WrappersTest {
    private static final String CALLER = """
            package shop;
            import com.acme.*;
            import com.acme.RedisUtil;
            import com.acme.Vault;
            class Shop {
                RedisUtil redis;
                Vault vault;
                Rows rows;
                void write(long id, String json) {
                    redis.set("item:" + id, json, 600);
                    redis.set("captcha:" + id, json, 600);
                    redis.set(Keys.of(id), json, 600);
                    vault.set("item:" + id, json, 600);
                }
                String read(long id) {
                    String json = redis.get(Keys.of(id));
                    if (json == null) redis.set(Keys.of(id), json = rows.findById(id), 600);
                    return json;
                }
            }""";

    private static String store(String ttl) {
        return "package shop; import redis.clients.jedis.Jedis; class Store { Jedis jedis;"
                + " void put(String key, String value, long seconds) { jedis.setex(key, " + ttl + ", value); } }";
    }

    private static final String USER =
            "package shop; class %s { Store store; void f(long id, String json) { store.put(\"item:\" + id, json, 600); } }";

    @Test
    void aWrapperInAJarIsKnownByItsNameAndAKeyFromAJarNeedsALoad() {
        assertThat(Sources.lines(new Sources().with("Shop.java", CALLER).analyse()))
                .containsExactly("Shop.java:10 FixedTtl", "Shop.java:17 FixedTtl");
    }

    @Test
    void declaredRowsReplaceTheGuess() {
        Analysis analysis = new Sources()
                .with("Shop.java", CALLER)
                .analyse(
                        "com.acme.Vault.set(key, value, minutes) -> set prefix=vault:",
                        "com.acme.RedisUtil.set(key, value, seconds) -> set own-ttl");

        assertThat(Sources.lines(analysis)).containsExactly("Shop.java:13 FixedTtl");
        assertThat(analysis.findings().get(0).message()).startsWith("Every `vault:item:*` key gets 10 hours.");
    }

    @Test
    void eachModuleSeesItsOwnClassOfAName() {
        Sources sources = new Sources()
                .with("plain/src/Store.java", store("seconds"))
                .with("plain/src/Plain.java", USER.formatted("Plain"))
                .with("spread/src/Store.java", store("seconds + new java.util.Random().nextInt(300)"))
                .with("spread/src/Spread.java", USER.formatted("Spread"))
                .with("third/src/Unsure.java", USER.formatted("Unsure"));

        assertThat(Sources.lines(sources.analyse())).containsExactly("Plain.java:1 FixedTtl");
    }

    @Test
    void infersRowsWithUnitsPrefixesAndOwnTtls() {
        Analysis analysis = new Sources().with("Store.java", """
                package shop;
                import java.time.Duration;
                import java.util.concurrent.TimeUnit;
                import redis.clients.jedis.Jedis;
                public class Store {
                    Jedis jedis;
                    public void put(int minutes, String key, String value) { jedis.setex("app:" + key, minutes * 60L, value); }
                    public void put(String key, String value, long time, TimeUnit unit) { jedis.psetex(key, unit.toMillis(time), value); }
                    public void keep(String key, Duration life) { jedis.expire(key, life.getSeconds()); }
                    public void spread(String key, String value, long seconds) { jedis.setex(key, seconds + (long) (Math.random() * seconds), value); }
                    public void drop(String... keys) { jedis.del(keys); }
                }""").analyse();

        assertThat(analysis.wrappers())
                .containsExactly(
                        "shop.Store.drop(keys) -> delete",
                        "shop.Store.keep(key, duration) -> expire",
                        "shop.Store.put(key, value, amount, unit) -> set",
                        "shop.Store.put(minutes, key, value) -> set prefix=app:",
                        "shop.Store.spread(key, value, _) -> set own-ttl");
        assertThat(analysis.wrappers())
                .allSatisfy(row -> assertThat(Row.parse(row)).hasToString(row));
    }

    @ParameterizedTest
    @CsvSource({"600, true", "600L, false", "60 * 10, true", "60 * 10L, false", "(long) 600, false", "Keys.LIFE, false"
    })
    void anOverloadIsPickedByTheNumbersTypeOrElseIsUnknown(String seconds, boolean fixed) {
        Sources sources = new Sources().with("Shop.java", """
                import com.acme.Keys;
                class Shop { redis.clients.jedis.Jedis jedis;
                    void put(String key, String value, int seconds) { jedis.setex(key, seconds, value); }
                    void put(String key, String value, long seconds) { jedis.setex(key, seconds + (long) (Math.random() * seconds), value); }
                    void f(long id, String json) { put("rug:" + id, json, %s); }
                }""".formatted(seconds));

        assertThat(Sources.lines(sources.analyse())).isEqualTo(fixed ? List.of("Shop.java:5 FixedTtl") : List.of());
    }

    @Test
    void oneOfManyImplementationsIsEnough() {
        Sources sources = new Sources()
                .with(
                        "Shelf.java",
                        "package shop; interface Shelf { void put(String key, String value, long seconds); }")
                .with("Store.java", store("seconds").replace("class Store", "class Store implements Shelf"))
                .with("Shop.java", USER.formatted("Shop").replace("Store store", "Shelf store"));
        for (int i = 0; i < 30; i++) {
            sources.with(
                    "Idle" + i + ".java",
                    "package shop; class Idle" + i
                            + " implements Shelf { public void put(String k, String v, long s) {} }");
        }

        assertThat(Sources.lines(sources.analyse())).containsExactly("Shop.java:1 FixedTtl");
    }
}
