package dev.cachelint.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.testing.Await;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** An instance with the guard beside one without. */
class SwitchingOverTest extends AppFixture {
    @Test
    void aLoadInATransactionUndoesAnOldInstancesChangeBrieflyAtMost() {
        Library before = library();
        var app = start(GUARDED, PATIENT, "cache-lint.defaults.recheck=1ms");
        Library after = app.getBean(Library.class);
        var transaction = new TransactionTemplate(app.getBean(PlatformTransactionManager.class));
        LongStream.range(0, 4).forEach(id -> database.rows.put(id, "old"));

        transaction.executeWithoutResult(status -> {
            after.title(1);
            after.title(2);
            before.rename(1, "put");
            before.evict(2);
        });
        transaction.setReadOnly(true);
        transaction.executeWithoutResult(status -> {
            after.title(3);
            assertThat(redis.integer("EXISTS", "book::3")).isOne();
            before.evict(3);
        });

        assertThat(before.title(1) + after.title(1)).isEqualTo("putput");
        assertThat(redis.integer("TTL", "book::2")).isLessThanOrEqualTo(60);
        assertThat(redis.integer("EXISTS", "book::3")).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theyShareEntriesAndEvictions(boolean afterAClear) {
        Library before = library();
        LongStream.range(0, 40).forEach(id -> database.rows.put(id, "old"));
        LongStream.range(0, 30).forEach(before::title);
        Library after = library(GUARDED, PATIENT);

        assertThat(LongStream.range(0, 30).mapToObj(after::title)).containsOnly("old");
        assertThat(database.loads).as("what was cached is a hit").hasValue(30);
        assertThat(LongStream.range(0, 30)
                        .map(id -> redis.integer("TTL", "book::" + id) / 60)
                        .distinct())
                .as("and gets a spread TTL")
                .hasSizeGreaterThan(4)
                .allMatch(minutes -> minutes >= 45);
        if (afterAClear) {
            after.evictAll();
            Await.until("the keys are gone", () -> List.of().equals(redis.call("KEYS", "book::*")));
            assertThat((String) redis.call("INFO", "commandstats")).contains("cmdstat_scan");
            LongStream.range(0, 30).forEach(after::title);
        }
        int loads = database.loads.get();
        assertThat(after.title(30) + before.title(30)).isEqualTo("oldold");
        assertThat(database.loads).hasValue(loads + 1);

        LongStream.range(0, 40).forEach(id -> database.rows.put(id, "new"));
        after.evict(1);
        after.rename(2, "put");
        assertThat(before.title(1) + before.title(2)).isEqualTo("newput");

        before.evict(3);
        before.rename(4, "put");
        Await.until("the guarded one has seen both", () -> (after.title(3) + after.title(4)).equals("newput"));
        assertThat(after.title(5)).isEqualTo("old");
        before.evictAll();
        Await.until("it has seen the clearing", () -> after.title(5).equals("new"));
    }
}
