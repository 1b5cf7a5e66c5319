package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which overload and which implementations a call runs. */
class DispatchTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            long   | Object  | BOXED                | false
            long   | Long    | Long.valueOf(3600)   | false
            long   | Integer | Integer.valueOf(360) | false
            Long   | long    | BOXED                | true
            Long   | long    | Long.valueOf(3600)   | true
            long   | Long    | Long.parseLong("60") | true
            long   | Long    | Integer.valueOf(360) | true
            int    | long    | Math.max(60, PLAIN)  | true
            int    | long    | Math.max(60L, PLAIN) | false
            """)
    void aNumberPicksTheOverloadThatTheCompilerPicks(String fixed, String drawn, String argument, boolean isFound) {
        Sources sources = new Sources().with("Shop.java", """
                class Shop {
                    static final Long BOXED = 3600L;
                    static final int PLAIN = 3600;
                    redis.clients.jedis.Jedis jedis;
                    void put(String key, %s life) { jedis.setex(key, life, "row"); }
                    void put(String key, %s life) { jedis.setex(key, (long) life + new java.util.Random().nextInt(900), "row"); }
                    void f(long id) { put("product:" + id, %s); }
                }""".formatted(fixed, drawn, argument));

        assertThat(Sources.lines(sources.analyse())).hasSize(isFound ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            store.put("product:" + id, 3600)
            jedis.setex("product:" + store.key(id), 3600, "row")
            """)
    void decoratorsAreNotTriedInEveryOrder(String statement) {
        Sources sources = new Sources()
                .with("Store.java", "interface Store { void put(String key, int life); String key(long id); }")
                .with("Plain.java", """
                        class Plain implements Store {
                            redis.clients.jedis.Jedis jedis;
                            public void put(String key, int life) { jedis.setex(key, life, "row"); }
                            public String key(long id) { return "" + id; }
                        }""")
                .with(
                        "Shop.java",
                        "class Shop { Store store; redis.clients.jedis.Jedis jedis; void f(long id) { " + statement
                                + "; } }");
        for (int i = 0; i < 30; i++) {
            sources.with("Tier" + i + ".java", """
                    class Tier%1$d implements Store {
                        Store next;
                        public void put(String key, int life) { next.put("tier%1$d:" + key, life); }
                        public String key(long id) { return "tier%1$d:" + next.key(id); }
                    }""".formatted(i));
        }

        assertThat(Sources.lines(sources.analyse())).containsExactly("Shop.java:1 FixedTtl");
    }
}
