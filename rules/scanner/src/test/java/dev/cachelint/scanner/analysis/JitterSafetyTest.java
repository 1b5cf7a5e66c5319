package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.finding.RuleId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A TTL is drawn without review only when every way that the code can take allows it. */
class JitterSafetyTest {
    private static final String SHOP = """
            class Shop {
                redis.clients.jedis.Jedis jedis; Store store; Rows rows; boolean full; int kind;
                @org.springframework.beans.factory.annotation.Value("${shop.near}") String nearPrefix;
                @org.springframework.beans.factory.annotation.Value("${shop.far}") String farPrefix;
                String prefix() { switch (kind) { case 1: return "brand:"; case 2: return "item:"; default: return "shelf:"; } }
                String load(long id) {
                    String key = %s;
                    String json = jedis.get(key);
                    if (json != null) return json;
                    json = rows.findById(id);
                    %s;
                    return json;
                }
                %s
            }
            interface Rows { String findById(long id); }""";

    private static final String STORE =
            "interface Store { void put(String key, String json, long life); void clear(); }";

    private static String reviewReasons(Sources sources) {
        Analysis analysis = sources.analyse();
        assertThat(analysis.failures()).isEmpty();
        return String.join(
                "; ",
                analysis.findings().stream()
                        .filter(finding -> finding.rule() == RuleId.FIXED_TTL)
                        .findFirst()
                        .orElseThrow()
                        .fix()
                        .orElseThrow()
                        .reviewReasons());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (full ? "item:" : "brand:") + id               | ttl("item:" + id)                        | false
            (full ? "item:" : "brand:") + id               | incr("brand:" + id)                      | false
            full ? "item:" + id : "brand:" + id            | ttl("item:" + id)                        | false
            prefix() + id                                  | ttl("shelf:" + id)                       | false
            "item:" + id + (full ? ":detail" : "")         | ttl("item:" + id)                        | false
            "item:" + id + (full ? ":detail" : ":brief")   | ttl("item:" + id + ":brief")             | false
            String.format(full ? "item:%d" : "tag:%d", id) | ttl("item:" + id)                        | false
            (full ? nearPrefix : farPrefix) + id           | ttl(farPrefix + id)                      | false
            "item:" + id                                   | ttl(full ? "item:" + id : "brand:" + id) | false
            (full ? "item:" : "brand:") + id               | ttl((full ? "tag:" : "brand:") + id)     | false
            (full ? "item:" : "brand:") + id               | del("item:" + id)                        | true
            (full ? "item:" : "brand:") + id               | ttl("tag:" + id)                         | true
            (full ? "item:" : "brand:") + id               | incr("item:views:" + id)                 | true
            "item:" + id                                   | ttl(full ? "tag:" + id : "brand:" + id)  | true
            """)
    void aKeyThatAConditionPicksIsEachOfItsAlternatives(String key, String elsewhere, boolean isSafe) {
        String other = "long other(long id) { return jedis." + elsewhere + "; }";

        assertThat(reviewReasons(
                        new Sources().with("Shop.java", SHOP.formatted(key, "jedis.setex(key, 3600, json)", other))))
                .matches(isSafe ? "" : ".*Shop.other (may use the same keys|reads the remaining TTL).*");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "shop:item:" + id       | jedis.ttl("shop:" + type + ":" + id)                         | false
            "shop:item:" + id       | jedis.incr("shop:" + type + ":" + id)                        | false
            "item:" + id + ":en"    | jedis.ttl("item:" + id + ":" + type)                         | false
            "item:" + id            | jedis.ttl("item:42")                                         | false
            "item:" + id            | jedis.expireTime("item:" + id)                               | false
            "item:" + id            | java.util.Optional.of("item:" + id).map(jedis::ttl)          | false
            "item:" + id + ":full"  | jedis.ttl("item:" + com.acme.Names.of(id))                   | false
            "item:" + id            | jedis.ttl(Kind.ITEM.key(id))                                 | false
            "item:" + id            | jedis.incr("item:count")                                     | true
            "shop:item:" + id       | jedis.ttl("mall:" + type + ":" + id)                         | true
            """)
    void aLookAtTheTtlOrACountMayMeetTheKeysInAnotherSpelling(String key, String elsewhere, boolean isSafe) {
        String other = "Object other(long id, String type) { return " + elsewhere + "; }"
                + " enum Kind { TAG, ITEM { String key(long id) { return \"item:\" + id; } }; String key(long id) { return \"tag:\" + id; } }";

        String reasons = reviewReasons(
                new Sources().with("Shop.java", SHOP.formatted(key, "jedis.setex(key, 3600, json)", other)));

        assertThat(reasons.isEmpty()).as(reasons).isEqualTo(isSafe);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            void clear(); | class More { Store made() { return new Store() { %s }; } }
            void clear(); | class More { Store made() { return new Plain() { %s }; } }
            void clear(); | class More { Store made() { class Local extends Plain { %s } return new Local(); } }
            void clear(); | enum More implements Store { LEASED { %s } }
            ''            | class More { Store made(com.acme.Lease lease) { return lease::extend; } }
            """)
    void anImplementationWithNoNameIsNotTakenOnTrust(String second, String more) {
        String put = "public void put(String key, String json, long life)";
        Sources sources = new Sources()
                .with("Store.java", STORE.replace("void clear();", second))
                .with(
                        "Plain.java",
                        "class Plain implements Store { redis.clients.jedis.Jedis jedis; " + put
                                + " { jedis.setex(key, life, json); } }")
                .with("More.java", more.formatted(put + " { com.acme.Lease.extend(key, life); }"))
                .with("Shop.java", SHOP.formatted("\"item:\" + id", "store.put(key, json, 3600)", ""));

        assertThat(reviewReasons(sources)).contains("may stand in for Plain.put");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            protected String start = "tag:";                   | class Items extends Ages { Items() { start = "item:"; } }
            protected String start; Ages() { start = "tag:"; } | class Items extends Ages { Items() { start = "item:"; } }
            String start = "tag:";                             | class Items { Ages ages = new Ages() { String start() { return "item:"; } }; }
            """)
    void aSubclassMayReplaceTheDefaultPrefix(String field, String subclass) {
        Sources sources = new Sources()
                .with("Shop.java", SHOP.formatted("\"item:\" + id", "jedis.setex(key, 3600, json)", ""))
                .with(
                        "Ages.java",
                        "class Ages { redis.clients.jedis.Jedis jedis; " + field
                                + " String start() { return start; } long left(long id) { return jedis.ttl(start() + id); } }")
                .with("Items.java", subclass);

        assertThat(reviewReasons(sources)).contains("Ages.left may use the same keys");
    }

    @Test
    void aBuilderThatWasEmptiedStartsAnotherKey() {
        String other =
                "long other(long id) { StringBuilder key = new StringBuilder(\"tag:\").append(id); key.setLength(0); key.append(\"item:\").append(id); return jedis.ttl(key.toString()); }";

        assertThat(reviewReasons(new Sources()
                        .with("Shop.java", SHOP.formatted("\"item:\" + id", "jedis.setex(key, 3600, json)", other))))
                .contains("Shop.other reads the remaining TTL");
    }

    @Test
    void aPrefixFromAListMayBeTheCaches() {
        String other =
                "void other(long id) { for (String each : java.util.List.of(\"brand:\", \"item:\")) System.out.println(jedis.ttl(each + id)); }";

        assertThat(reviewReasons(new Sources()
                        .with("Shop.java", SHOP.formatted("\"item:\" + id", "jedis.setex(key, 3600, json)", other))))
                .contains("ttl is given a key that may be one of these");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            implements Store | jedis.setex(key, life, json); lease.extend(key, life); | false
            implements Store | lease.insert(key, json, life);                         | false
            extends Plain    | super.put(key, json, life); lease.extend(key, life);   | false
            implements Store | jedis.setex(key, life, json);                          | true
            implements Store | System.out.println(key);                               | true
            """)
    void everyImplementationMustUseTheNumberOnlyAsATtl(String parent, String body, boolean isSafe) {
        String put =
                "redis.clients.jedis.Jedis jedis; com.acme.Lease lease; public void put(String key, String json, long life)";
        String receiver = parent.startsWith("extends") ? "plain" : "store";
        Sources sources = new Sources()
                .with("Store.java", STORE)
                .with("Plain.java", "class Plain implements Store { " + put + " { jedis.setex(key, life, json); } }")
                .with("Second.java", "class Second " + parent + " { " + put + " { " + body + " } }")
                .with(
                        "Shop.java",
                        SHOP.formatted("\"item:\" + id", receiver + ".put(key, json, 3600)", "Plain plain;"));

        assertThat(reviewReasons(sources))
                .isEqualTo(isSafe ? "" : "Second.put may use the value for more than the TTL");
    }
}
