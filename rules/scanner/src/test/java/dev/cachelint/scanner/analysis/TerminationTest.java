package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.Analysis;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code that leads back to itself, or goes on and on, is analysed to the end. */
class TerminationTest {
    private static final String FAULT = "void f(long id, String json) { jedis.setex(\"item:\" + id, 600, json); }";

    private static List<String> findings(String members) {
        return Sources.lines(analyse(members));
    }

    private static Analysis analyse(String members) {
        return new Sources()
                .with(
                        "Shop.java",
                        "import redis.clients.jedis.Jedis;\nclass Shop { Jedis jedis; " + FAULT + members + " }")
                .analyse();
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
    void aNumberThatDoublesAtEveryLine() {
        assertThat(findings(
                        "void g(String key, long n) {" + " n = n + n;".repeat(200) + " jedis.setex(key, n, key); }"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @Test
    void aWrapperWhoseLoopCountsUnderManyConditions() {
        assertThat(findings("void put(String[] tags, long n) { int kind = 0; for (String tag : tags) {"
                        + " if (tag.isEmpty()) kind++;".repeat(60)
                        + " jedis.setex(\"tag:\" + kind, n, tag); } }\nvoid g(String[] tags) { put(tags, 60); }"))
                .containsExactly("Shop.java:2 FixedTtl", "Shop.java:3 FixedTtl");
    }

    @Test
    void methodsThatCallEachOtherForTheirResults() {
        assertThat(findings("long a(int n) { return n > 0 ? b(n - 1) : 5; } long b(int n) { return a(n) + 1; }"
                        + " void g(String key) { jedis.setex(key, a(9), key); }"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @Test
    void loadersThatFallBackOnEachOther() {
        String loaders = IntStream.range(0, 30)
                .mapToObj(i ->
                        "String tier%d(long id) { return id == 0 ? tier%d(id) : id == 1 ? tier%d(id) : rows.findById(id); }"
                                .formatted(i, (i + 1) % 30, (i + 2) % 30))
                .collect(Collectors.joining());

        assertThat(findings(
                        loaders + "\nRows rows; void g(long id) { jedis.setex(\"product:\" + id, 600, tier0(id)); }"))
                .containsExactly("Shop.java:2 FixedTtl", "Shop.java:3 FixedTtl");
    }

    @Test
    void aLimitIsReportedAndMakesNoFindingAndNoSafeFix() {
        String layers = IntStream.range(0, 40)
                .mapToObj(i -> "long n%d() { return n%d() + n%<d(); }".formatted(i, i + 1))
                .collect(Collectors.joining());
        String members = layers
                + "long n40() { return 1; }\nvoid g(long id) { jedis.setnx(\"lock:a:\" + id, \"\"); jedis.expire(\"lock:a:\" + id, n0()); }";

        assertThat(findings(members))
                .containsExactly(
                        "Shop.java:2 FixedTtl",
                        "could not be analysed: it needs more than 200000 steps to read one value, which is the limit");
        assertThat(analyse(members).findings().get(0).fix().orElseThrow().reviewReasons())
                .contains("part of the project could not be analysed");
    }

    @Test
    void manyEarlyReturnsDoNotHideTheTestOfATtl() {
        String exits = IntStream.range(0, 40)
                .mapToObj("if (key.length() == %d) return;"::formatted)
                .collect(Collectors.joining());
        assertThat(findings("void put(String key, long n) { jedis.set(key, key); if (n <= 0) return;" + exits
                        + " keep(key, n); }" + " void keep(String key, long n) { jedis.expire(key, n + 60); }"))
                .containsExactly("Shop.java:2 FixedTtl", "Shop.java:2 NonAtomicExpire");
        assertThat(findings("void put(String key, boolean kept) { if (kept) return;" + exits
                        + " jedis.setex(key, 60 * seconds(kept), key); }"
                        + " long seconds(boolean kept) { if (kept) return 0;"
                        + exits.replace("key.length()", "life").replace("return;", "throw new Error();")
                        + " return new java.util.Random().nextInt(600); } int life;"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @Test
    void aTtlIsFollowedThroughAnyNumberOfWrappers() {
        String layers = IntStream.range(0, 100)
                .mapToObj(i -> "void w%d(String key, long n) { w%d(key, n); }".formatted(i, i + 1))
                .collect(Collectors.joining());
        assertThat(
                        findings(
                                layers
                                        + "void w100(String key, long n) { jedis.setex(key, n, key); }\nvoid g(long id) { w0(\"desk:\" + id, 60); }"))
                .containsExactly("Shop.java:2 FixedTtl", "Shop.java:3 FixedTtl");
    }

    @Test
    void wrappersThatEachCallTheNextTwice() {
        String layers = IntStream.range(0, 40)
                .mapToObj(i -> "void w%d(String key, long n) { w%d(key, n); w%<d(key, n); }".formatted(i, i + 1))
                .collect(Collectors.joining());
        assertThat(findings(layers + "void w40(String key, long n) { jedis.expire(key, n); }"))
                .containsExactly("Shop.java:2 FixedTtl");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10 | w%d(key + ":a%<d", n); w%<d(key + ":b%<d", n);                      | Shop.java:3 FixedTtl
            10 | if (key.length() > %d) w%<d(key, n); else w%<d(key, n + 1);         | Shop.java:3 FixedTtl
            40 | w%d(key + ":a%<d", n); w%<d(key + ":b%<d", n);                      | more than 4000 different ways
            40 | if (key.length() > %d) w%<d(key, n); else w%<d(key, n + 1);         | more than 4000 different ways
            """)
    void wrappersWhoseWaysMultiplyAreFollowedUpToTheLimit(int depth, String body, String outcome) {
        String layers = IntStream.range(0, depth)
                .mapToObj(i -> "void w" + i + "(String key, long n) { " + body.formatted(i + 1) + " }")
                .collect(Collectors.joining());

        assertThat(findings(layers + "void w" + depth + "(String key, long n) { jedis.setex(key, n, key); }"
                        + "\nvoid g(long id) { w0(\"desk:\" + id, 60); }"))
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("Shop.java:2 FixedTtl"),
                        second -> assertThat(second).contains(outcome));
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
