package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final String CONTEXT = """
            import dev.cachelint.guard.*;
            import dev.cachelint.runtime.*;
            import dev.cachelint.runtime.jedis.*;
            import dev.cachelint.runtime.spring.*;
            import java.time.Duration;
            import java.util.*;

            class Manual {
                record Product(long id, String name) {}
                interface Repository {
                    Optional<Product> findById(long id);
                    void save(Product product);
                    Map<Long, Product> findAllById(Set<Long> ids);
                }
                interface BloomFilter { boolean mightContain(long id); }

                io.lettuce.core.api.StatefulRedisConnection<String, String> connection;
                org.springframework.data.redis.core.StringRedisTemplate template;
                redis.clients.jedis.UnifiedJedis jedis;
                io.micrometer.core.instrument.MeterRegistry registry;
                GuardedCacheBuilder<Long, Product> builder;
                GuardedCache<Long, Product> products;
                Repository repository;
                BloomFilter knownIds;
                Map<Long, Long> readsYesterday;
                Product product;
                long id;
                List<Long> ids;
                ThreadLocal<String> TENANT;
                java.time.InstantSource clock;
                org.springframework.core.task.TaskDecorator taskDecorator;

                void snippets() throws Exception {
            """;

    @Test
    void everySnippetCompiles(@TempDir Path folder) throws IOException {
        String blocks = Pattern.compile("(?s)```java(.+?)```")
                .matcher(Files.readString(Path.of("../../docs/guard.md")))
                .results()
                .map(snippet -> "{" + snippet.group(1) + "}")
                .collect(Collectors.joining());
        Path source = Files.writeString(folder.resolve("Manual.java"), CONTEXT + blocks + "}}");
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        var errors = new StringWriter();

        try (var files = javac.getStandardFileManager(null, null, UTF_8)) {
            var task =
                    javac.getTask(errors, files, null, List.of("-proc:none"), null, files.getJavaFileObjects(source));
            assertThat(task.call()).as(errors::toString).isTrue();
        }
        assertThat(blocks).contains(".builder(");
    }
}
