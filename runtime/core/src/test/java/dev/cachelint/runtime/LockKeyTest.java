package dev.cachelint.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockKeyTest {
    /** Nodes on different releases exclude each other only while this format stays. */
    @ParameterizedTest
    @ValueSource(strings = {"product", "order:refund", "block", "clock", "orderLock", "ORDER_LOCK", "SKU", "商品"})
    void theKeyIsLockNamespaceId(String namespace) {
        assertThat(LockKey.of(namespace, 10086)).hasToString("lock:" + namespace + ":10086");
        assertThat(LockKey.of(namespace)).hasToString("lock:" + namespace);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " ", ":", "10086", "lock", "Locks", "redis_lock_", "DistributedLock", "MUTEX:KEY:1", "id"})
    void refusesANamespaceWithoutABusinessWord(String namespace) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LockKey.of(namespace, 1))
                .withMessageContaining("what is locked");
    }

    @Test
    void refusesAnIdThatNamesNothingOrDiffersBetweenProcesses() {
        assertThatNullPointerException().isThrownBy(() -> LockKey.of("product", null));
        for (Object id : List.of("", " ", new Object(), new byte[] {1})) {
            assertThatIllegalArgumentException().isThrownBy(() -> LockKey.of("product", id));
        }
    }

    @Test
    void isAValue() {
        assertThat(LockKey.of("product", 7))
                .isEqualTo(LockKey.of("product", "7"))
                .hasSameHashCodeAs(LockKey.of("product", 7L))
                .isNotEqualTo(LockKey.of("order", 7));
    }
}
