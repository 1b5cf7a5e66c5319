package dev.cachelint.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
    private final WorkQueue queue = new WorkQueue();
    private final List<String> done = new CopyOnWriteArrayList<>();
    private final CompletableFuture<String> started = new CompletableFuture<>();

    @AfterEach
    void stop() {
        queue.close();
    }

    /** An analysis that ends only by being overtaken. */
    private String endless() {
        started.complete("");
        Await.until("a change overtakes it", queue::isOvertaken);
        throw new CancellationException();
    }

    private void edit(String name) {
        queue.change(() -> done.add(name), () -> done.add("analysed " + name));
    }

    @Test
    void aRequestDoesNotWaitForTheAnalysisOfSupersededText() {
        queue.change(() -> done.add("first"), this::endless);
        Editor.await(started);
        edit("second");

        assertThat(Editor.await(queue.request(() -> List.copyOf(done))))
                .containsExactly("first", "second", "analysed second");
    }

    @Test
    void anOvertakenRequestIsAnsweredFromTheNewState() {
        CompletableFuture<List<String>> reply =
                queue.request(() -> done.isEmpty() ? List.of(endless()) : List.copyOf(done));
        Editor.await(started);
        edit("first");

        assertThat(Editor.await(reply)).containsExactly("first", "analysed first");
    }

    @Test
    void aBurstIsAnalysedOnceAndACancelledRequestNotAtAll() {
        CompletableFuture<String> gate = new CompletableFuture<>();
        queue.change(gate::join, () -> done.add("analysed too early"));
        edit("first");
        edit("second");
        queue.request(() -> done.add("cancelled")).cancel(true);
        gate.complete("");

        assertThat(Editor.await(queue.request(() -> List.copyOf(done))))
                .containsExactly("first", "second", "analysed second");
    }

    @Test
    void aFailedRequestIsAnsweredAndTheNextIsServed() {
        assertThatThrownBy(() -> Editor.await(queue.request(() -> Integer.parseInt("x"))))
                .hasCauseInstanceOf(NumberFormatException.class);
        assertThat(Editor.await(queue.request(() -> "served"))).isEqualTo("served");
    }
}
