package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A finding says what was seen, with its value. */
class MessagesTest {
    private static Finding only(String members) {
        List<Finding> findings = new Sources()
                .with(
                        "Shop.java",
                        "import redis.clients.jedis.Jedis; class Shop { Jedis jedis; Rows rows; " + members + " }")
                .analyse()
                .findings();
        assertThat(findings).hasSize(1);
        return findings.get(0);
    }

    @Test
    void namesThePatternTheLengthAndTheLoop() {
        Finding finding =
                only("void f() { for (Row row : rows.findAll()) put(\"product:\" + row.id(), row.json(), 60); }"
                        + " void put(String key, String json, int minutes) { jedis.setex(key, minutes * 60, json); }");

        assertThat(finding.message())
                .startsWith("Every `product:*` key gets 1 hour, and Shop.f writes them in one loop");
        assertThat(finding.remedy()).contains("Ttl.atMost");
        assertThat(finding.related())
                .extracting(
                        related -> related.note() + ": " + related.location().text())
                .containsExactly(
                        "the keys are written together here: rows.findAll()",
                        "sent to the client by Shop.put: setex(key, minutes * 60, json)");
    }

    @Test
    void aDefaultThatADeadlineSharesIsNotToBeJittered() {
        Finding finding = only("void put(String key, String json) { jedis.setex(key, 600, json); }"
                + " void f(long id) { put(\"product:\" + id, rows.findById(id)); }"
                + " void g(String phone, String answer) { put(\"captcha:\" + phone, answer); }");

        assertThat(finding.remedy())
                .startsWith("Deadlines rely on this TTL too")
                .contains("Shop.f");
        assertThat(finding.fix()).isEmpty();
    }

    @Test
    void givesTheWidthOfNarrowJitter() {
        assertThat(only("void f(String key) { jedis.setex(key, 3600 + new java.util.Random().nextInt(60), key); }")
                        .message())
                .startsWith("The TTL varies by only 1 minute on 1 hour");
    }
}
