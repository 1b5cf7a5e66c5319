package dev.cachelint.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.FreshClone;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the sample's one command on a copy of the sources, and uses the service through an outage. */
@Timeout(600)
class SampleIT {
    private final HttpClient http = HttpClient.newHttpClient();
    private final int port = RedisServer.freePort();

    @Test
    void theBookshopServesThroughAnOutage(@TempDir Path folder) throws Exception {
        // Skips or fails the test where Redis is not installed.
        RedisServer.start().close();
        Path log = folder.resolve("bookshop.log");
        Process shop = new ProcessBuilder(FreshClone.ofSample("boot", folder).toString(), "--server.port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            while (shop.isAlive() && !Files.readString(log).contains("Started WithOwnRedis")) {
                Thread.sleep(100);
            }
            assertThat(shop.isAlive()).as(Files.readString(log)).isTrue();

            assertThat(call("GET", "/books/1") + call("GET", "/books/1"))
                    .isEqualTo("{\"id\":1,\"title\":\"Book 1\"}".repeat(2));
            assertThat(call("GET", "/actuator/metrics/cache.guard.loads")).contains("\"value\":1.0");

            // Its one child is its Redis.
            shop.children().forEach(ProcessHandle::destroyForcibly);
            Await.until(
                    "the outage shows", () -> call("GET", "/actuator/health").contains("DEGRADED"));
            call("PUT", "/books/1?title=Emma");
            assertThat(call("GET", "/books/1") + call("GET", "/books/2")).contains("Emma", "Book 2");
        } finally {
            shop.descendants().forEach(ProcessHandle::destroy);
            shop.destroy();
            shop.waitFor();
        }
    }

    private String call(String method, String path) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create("http://" + RedisServer.HOST + ":" + port + path))
                .method(method, HttpRequest.BodyPublishers.noBody());
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }
}
