package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Code that leads back to itself, or goes on and on, is analysed to the end. */
class TerminationTest {
    private static final String FAULT = "void f(long id, String json) { jedis.setex(\"item:\" + id, 600, json); }";

    private static List<String> findings(String members) {
        return Sources.lines(new Sources()
                .with(
                        "Shop.java",
                        "import redis.clients.jedis.Jedis;\nclass Shop { Jedis jedis; " + FAULT + members + " }")
                .analyse());
    }

    @Test
    void cyclicInheritance() {
        assertThat(
                        findings(
                                "class A extends B { void g(String key) { put(key, LIFE); other.get(key); } } class B extends A {} class C extends C.D {}"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @Test
    void aFieldThatHoldsItself() {
        assertThat(findings("Node node; static class Node { long life; }"
                        + " void a(boolean b) { node = b ? node : new Node(); } void b(Node other) { node = other; }"
                        + " void g(String key) { jedis.setex(key, node.life, key); }"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @Test
    void valuesThatDoubleAtEveryLine() {
        assertThat(findings("void g(String key, long n) {" + " key = key + key; n = n + n;".repeat(200)
                        + " jedis.setex(key, n, key); }"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @Test
    void wrappersThatEachCallTheNextTwice() {
        String layers = IntStream.range(0, 40)
                .mapToObj(i -> "void w%d(String key, long n) { w%d(key, n); w%<d(key, n); }".formatted(i, i + 1))
                .collect(Collectors.joining());
        assertThat(findings(layers + "void w40(String key, long n) { jedis.expire(key, n); }"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @Test
    void aVeryLongMethodLosesNoFinding() {
        String statements = IntStream.range(0, 3_000)
                .mapToObj(i -> "\nif (id == %d) return; jedis.setex(\"item%<d:\" + id, 600, json);".formatted(i))
                .collect(Collectors.joining());
        assertThat(findings("void g(long id, String json) {" + statements + "}"))
                .hasSize(3_001)
                .allMatch(line -> line.endsWith("FixedTtl"));
    }
}
