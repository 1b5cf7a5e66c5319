package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisProxy;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OneLoadTest extends CacheFixture {
    @Test
    void threeProcessesOfSixteenThreadsLoadOnce() throws Exception {
        List<Process> processes = List.of(launch(LONG), launch(LONG), launch(LONG));
        Await.until("all 48 are reading", () -> "48".equals(redis.call("GET", "readers")));

        redis.call("SET", "go", "");

        for (Process process : processes) {
            assertThat(process.inputReader(UTF_8).lines())
                    .hasSize(ColdKeyProcess.THREADS)
                    .containsOnly("tea");
        }
        assertThat(redis.call("GET", "loads")).isEqualTo("1");
    }

    @Test
    void aKilledLoaderCostsTheOthersOneLease() throws Exception {
        Duration lease = Duration.ofSeconds(3);
        database.rows.put("7", "tea");
        var nodes = List.of(node(patient().lease(LONG)), node(patient().lease(LONG)));
        Process doomed = launch(lease);
        Await.until("it is loading", () -> "1".equals(redis.call("GET", "loads")));
        long firstLeaseEnd = leaseEnd();
        database.hold();
        Future<List<String>> values = inBackground(() -> together(32, i -> () -> read(nodes.get(i % 2), "7")));

        doomed.destroyForcibly().waitFor();

        database.awaitRunning(1);
        long takenOverAt = leaseEnd() - LONG.toMillis();
        database.release();
        assertThat(values.get()).hasSize(32).containsOnly("tea");
        assertThat(database.loads).hasValue(1);
        assertThat(Math.floorDiv(takenOverAt - firstLeaseEnd, lease.toMillis()))
                .as("whole leases between the end of the dead process's lease and the next load")
                .isZero();
    }

    @Test
    void aLoadThatOutlastsItsLeaseIsStillStored() throws Exception {
        database.rows.put("7", "tea");
        var slow = node(patient().lease(Duration.ofMillis(50)));
        var other = node(patient());
        CountDownLatch first = database.hold();
        Future<String> value = inBackground(() -> read(slow, "7"));
        database.awaitRunning(1);
        database.hold();
        Future<String> takenOver = inBackground(() -> read(other, "7"));
        database.awaitRunning(2);

        first.countDown();

        assertThat(value.get()).isEqualTo("tea");
        assertThat(entry("7")).startsWith("1:V:");
        database.release();
        assertThat(takenOver.get()).isEqualTo("tea");
    }

    @Test
    void waitersGiveUpAtTheDeadlineAndTheLoadIsStillKept() throws Exception {
        database.rows.put("7", "tea");
        var cache = node(patient().maxWait(Duration.ofMillis(50)));
        database.hold();
        Future<String> value = inBackground(() -> read(cache, "7"));
        database.awaitRunning(1);

        assertUnavailable(cache, "7", Reason.WAIT_TIMED_OUT);
        assertUnavailable(node(patient().maxWait(Duration.ofMillis(50))), "7", Reason.WAIT_TIMED_OUT);

        database.release();
        assertThat(value.get()).isEqualTo(read(cache, "7"));
        assertThat(cache.stats().localHits()).isOne();
        assertThat(database.loads).hasValue(1);
    }

    @Test
    void aHungLoadIsJoinedByASecondThatAnswersEveryone() throws Exception {
        database.rows.put("7", "tea");
        var cache = node(patient().lease(Duration.ofMillis(50)).maxWait(LONG));
        database.hold();
        Future<String> first = inBackground(() -> read(cache, "7"));
        database.awaitRunning(1);
        database.admitNewLoads();

        assertThat(together(20, i -> () -> read(cache, "7"))).containsOnly("tea");

        assertThat(first.get()).isEqualTo("tea");
    }

    @ParameterizedTest
    @EnumSource(names = {"LETTUCE", "SPRING"})
    void aClaimThatIsSentAgainDoesNotWaitForItself(Client client) {
        database.rows.put("7", "tea");
        RedisProxy proxy = closing(RedisProxy.before(server));
        var cache = node(patient(), connect(client, proxy));
        read(cache, "0");
        proxy.loseNextReplyTo(PREFIX + "7\r\n$");

        assertThat(read(cache, "7")).isEqualTo("tea");

        assertThat(proxy.lostReplies()).isOne();
    }

    @Test
    void theLoadOfAnInterruptedCallerGoesOnForTheOthers() throws Exception {
        database.rows.put("7", "tea");
        var cache = node(patient().fallback(key -> "fallback"));
        CountDownLatch held = database.hold();
        var stillInterrupted = new FutureTask<>(() -> {
            assertUnavailable(cache, "7", Reason.INTERRUPTED);
            return Thread.interrupted();
        });
        Thread leader = new Thread(stillInterrupted);
        leader.start();
        database.awaitRunning(1);
        database.admitNewLoads();
        var value = new FutureTask<>(() -> read(cache, "7"));
        Thread waiter = new Thread(value);
        waiter.start();
        Await.until("the other is waiting", () -> waiter.getState() == Thread.State.TIMED_WAITING);

        leader.interrupt();

        assertThat(stillInterrupted.get()).isTrue();
        held.countDown();
        assertThat(value.get()).isEqualTo("tea");
        assertThat(cache.stats().failedLoads()).isZero();
    }

    @Test
    void anInterruptedThreadStopsWaitingButStillInvalidates() {
        var cache = node(patient());
        var other = node(patient());
        database.hold();
        Future<String> loading = inBackground(() -> read(cache, "7"));
        database.awaitRunning(1);

        Thread.currentThread().interrupt();
        assertUnavailable(cache, "7", Reason.INTERRUPTED);
        assertUnavailable(other, "7", Reason.INTERRUPTED);
        assertThat(other.invalidate("7")).isTrue();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(loading).isNotDone();
    }

    @Test
    void aLoaderThatAsksForItsOwnKeyFailsAtOnce() {
        var self = new AtomicReference<GuardedCache<String, String>>();
        self.set(closing(patient().build(connect(Client.JEDIS), key -> read(self.get(), key))));

        assertThatThrownBy(() -> self.get().get("7")).hasMessageContaining("asked for its own key");
    }

    private long leaseEnd() {
        return Long.parseLong(entry("7").substring(18, 31));
    }

    // Also shows that the cache runs without its optional dependencies.
    private Process launch(Duration lease) throws IOException {
        String classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(jar -> Stream.of("micrometer", "lettuce", "springframework", "tools/jackson")
                        .noneMatch(jar::contains))
                .collect(Collectors.joining(File.pathSeparator));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        ColdKeyProcess.class.getName(),
                        Integer.toString(server.port()),
                        lease.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        closing(process::destroyForcibly);
        return process;
    }
}
