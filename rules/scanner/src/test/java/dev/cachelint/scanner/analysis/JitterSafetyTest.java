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
                .with("Store.java", "interface Store { void put(String key, String json, long life); }")
                .with("Plain.java", "class Plain implements Store { " + put + " { jedis.setex(key, life, json); } }")
                .with("Second.java", "class Second " + parent + " { " + put + " { " + body + " } }")
                .with(
                        "Shop.java",
                        SHOP.formatted("\"item:\" + id", receiver + ".put(key, json, 3600)", "Plain plain;"));

        assertThat(reviewReasons(sources))
                .isEqualTo(isSafe ? "" : "Second.put may use the value for more than the TTL");
    }
}
