package dev.cachelint.scanner.fix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.scanner.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A project with one cache write in it. */
record Shop(Path root) {
    static final String WRITE = "jedis.setex(\"product:\" + id, 3600L, rows.selectById(id));";
    static final String FIXED_WRITE = WRITE.replace("3600L", "Ttl.atMost(Duration.ofSeconds(3600L)).nextSeconds()");

    static final String SOURCE = """
        package shop;

        import redis.clients.jedis.Jedis;

        import java.util.List;

        class Products {
            Jedis jedis;
            Rows rows;

            void load(long id) {
                if (jedis.get("product:" + id) == null) {
                    %s
                }
            }
        }
        """.formatted(WRITE);

    static final String FIXED = SOURCE.replace(WRITE, FIXED_WRITE)
            .replace("import redis", "import dev.cachelint.runtime.Ttl;\nimport redis")
            .replace("import java", "import java.time.Duration;\nimport java");

    Shop settings(String text) throws IOException {
        Files.writeString(root.resolve("cache-lint.properties"), text);
        return this;
    }

    Path write(String path, String text) throws IOException {
        return write(path, text.getBytes(UTF_8));
    }

    Path write(String path, byte[] bytes) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.write(root.resolve(path), bytes);
    }

    Target open() {
        return Target.open(List.of(root), reader -> {}).get(0);
    }

    void gitApply(UnifiedDiff diff) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
                .directory(diff.folder().toFile())
                .redirectErrorStream(true);
        Process git = command.start();
        try (var input = git.getOutputStream()) {
            input.write(diff.bytes());
        }
        String printed = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(printed).isZero();
    }
}
