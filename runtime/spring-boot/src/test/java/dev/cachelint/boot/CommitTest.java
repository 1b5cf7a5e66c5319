package dev.cachelint.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.testing.Await;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Real transactions that read from a snapshot, on one instance, and what a second instance is served. */
class CommitTest extends AppFixture {
    private static final int CONNECTIONS = 4;

    private Library library;
    private Library other;
    private JdbcTemplate jdbc;
    private TransactionTemplate transaction;

    @Test
    void othersSeeOnlyWhatIsCommittedAndCurrent() throws Exception {
        String[] settings = {
            GUARDED,
            PATIENT,
            "spring.datasource.hikari.maximum-pool-size=" + CONNECTIONS,
            "spring.datasource.hikari.connection-timeout=600000"
        };
        ConfigurableApplicationContext app = start(settings);
        library = app.getBean(Library.class);
        other = library(settings);
        jdbc = app.getBean(JdbcTemplate.class);
        transaction = new TransactionTemplate(app.getBean(PlatformTransactionManager.class));
        transaction.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
        jdbc.execute(
                "create table book(id int primary key, price varchar) as select x, 'old' from system_range(0, 99)");

        aReadInATransactionFillsTheCacheAtItsCommit(1);
        nothingOfARolledBackTransactionStays(2, 3);
        anOldSnapshotDoesNotUndoAnEviction(4, library);
        anOldSnapshotDoesNotUndoAnEviction(5, other);
        changesWaitForTheCommitButTheTransactionSeesThem(6, 7);
        aPutThatIsRolledBackToASavepointIsGone(8);
        anEvictionFromACallbackAfterTheCommitIsMade(9);
        aPutThatAnotherHasOvertakenIsAnEviction(10);
        callersThatHoldEveryConnectionAreServed();
    }

    private void aReadInATransactionFillsTheCacheAtItsCommit(long id) {
        transaction.executeWithoutResult(status -> {
            assertThat(library.price(id) + library.price(id)).isEqualTo("oldold");
            assertThat(redis.integer("EXISTS", "book::" + id)).isZero();
        });

        assertThat(other.price(id)).isEqualTo("old");
        assertThat(database.loads).hasValue(1);
    }

    private void nothingOfARolledBackTransactionStays(long read, long put) {
        transaction.executeWithoutResult(status -> {
            setPrice(read, "uncommitted");
            assertThat(library.price(read)).isEqualTo("uncommitted");
            library.rename(put, "uncommitted");
            assertThat(elsewhere(() -> library.price(read) + other.price(put))).isEqualTo("oldold");
            status.setRollbackOnly();
        });

        assertPrice(read, "old");
        assertPrice(put, "old");
    }

    private void anOldSnapshotDoesNotUndoAnEviction(long id, Library evicter) {
        transaction.executeWithoutResult(status -> {
            jdbc.queryForList("select * from book");
            elsewhere(() -> {
                setPrice(id, "new");
                evicter.evict(id);
                return "";
            });
            assertThat(library.price(id)).as("the snapshot").isEqualTo("old");
        });

        assertPrice(id, "new");
    }

    private void changesWaitForTheCommitButTheTransactionSeesThem(long evicted, long put) {
        assertPrice(evicted, "old");
        assertPrice(put, "old");

        transaction.executeWithoutResult(status -> {
            setPrice(evicted, "new");
            library.evict(evicted);
            library.rename(put, "put");
            assertThat(library.price(evicted) + library.price(put)).isEqualTo("newput");
            assertThat(redis.integer("EXISTS", "book::" + evicted)).isOne();
            assertThat(elsewhere(() -> library.price(evicted) + library.price(put)))
                    .isEqualTo("oldold");
        });

        assertThat(library.price(evicted) + library.price(put)).isEqualTo("newput");
        Await.until("the other instance has heard", () -> (other.price(evicted) + other.price(put)).equals("newput"));
    }

    private void aPutThatIsRolledBackToASavepointIsGone(long id) {
        transaction.executeWithoutResult(status -> {
            var nested = new TransactionTemplate(transaction.getTransactionManager());
            nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
            nested.executeWithoutResult(inner -> {
                library.rename(id, "uncommitted");
                inner.setRollbackOnly();
            });
        });

        assertPrice(id, "old");
    }

    private void anEvictionFromACallbackAfterTheCommitIsMade(long id) {
        library.price(id);

        transaction.executeWithoutResult(status -> {
            setPrice(id, "new");
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    library.evict(id);
                }
            });
        });

        assertPrice(id, "new");
    }

    private void aPutThatAnotherHasOvertakenIsAnEviction(long id) {
        transaction.executeWithoutResult(status -> {
            library.rename(id, "earlier");
            elsewhere(() -> {
                setPrice(id, "later");
                return other.rename(id, "later");
            });
        });

        assertPrice(id, "later");
    }

    // Callers with no connection take every permit, and the keys too.
    private void callersThatHoldEveryConnectionAreServed() throws Exception {
        var allHold = new CountDownLatch(CONNECTIONS);
        int before = database.loads.get();

        List<String> prices = together(CONNECTIONS + 8, i -> () -> {
            if (i >= CONNECTIONS) {
                allHold.await();
                return library.price(50 + i - CONNECTIONS);
            }
            return transaction.execute(status -> {
                allHold.countDown();
                Await.until("the others wait for a connection", () -> database.loads.get() >= before + 8);
                return library.price(48 + i);
            });
        });

        assertThat(prices).containsOnly("old");
    }

    private void setPrice(long id, String price) {
        jdbc.update("update book set price = ? where id = ?", price, id);
    }

    private void assertPrice(long id, String price) {
        assertThat(List.of(library.price(id), other.price(id))).containsOnly(price);
    }

    private static String elsewhere(Supplier<String> task) {
        return CompletableFuture.supplyAsync(task, work -> new Thread(work).start())
                .join();
    }
}
