package dev.cachelint.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
    private static final Pattern SNIPPET = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);

    /** What the snippets take for granted. Each becomes a method of this class. */
    private static final String SURROUNDINGS = """
            import com.github.benmanes.caffeine.cache.*;
            import dev.cachelint.runtime.*;
            import dev.cachelint.runtime.caffeine.*;
            import dev.cachelint.runtime.jedis.*;
            import dev.cachelint.runtime.lettuce.*;
            import dev.cachelint.runtime.spring.*;
            import java.time.Duration;
            import java.util.*;
            import java.util.concurrent.*;
            import org.springframework.data.redis.cache.*;
            import redis.clients.jedis.params.SetParams;

            abstract class Snippets {
                org.springframework.data.redis.core.StringRedisTemplate template;
                org.springframework.data.redis.connection.RedisConnectionFactory connectionFactory;
                redis.clients.jedis.UnifiedJedis jedis;
                redis.clients.jedis.JedisPool pool;
                io.lettuce.core.api.StatefulRedisConnection<String, String> connection;
                long id;
                List<Long> ids;
                String json;
                Map<String, String> jsonByKey;
                Future<?> job;

                abstract void rebuild(long id);

                /** Spring Boot's. */
                interface RedisCacheManagerBuilderCustomizer {
                    void customize(RedisCacheManager.RedisCacheManagerBuilder builder);
                }

                %s
            }
            """;

    @TempDir
    Path folder;

    @Test
    void everySnippetCompilesAsJava8() throws IOException {
        List<String> snippets = SNIPPET.matcher(Files.readString(Path.of("../../docs/runtime.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(snippets).isNotEmpty();
        List<String> methods = IntStream.range(0, snippets.size())
                .mapToObj(i -> "void snippet" + i + "() throws Exception {\n" + snippets.get(i) + "}")
                .toList();
        Path source =
                Files.writeString(folder.resolve("Snippets.java"), SURROUNDINGS.formatted(String.join("\n", methods)));

        assertCompiles(List.of("--release", "8", source.toString()));
    }

    @Test
    void everyPublicMemberHasSoundJavadoc() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            List<String> arguments = new ArrayList<>(List.of("-Xdoclint:all/protected", "-Xmaxwarns", "10000"));
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);

            assertThat(assertCompiles(arguments).lines()).noneMatch(line -> line.endsWith("no comment"));
        }
    }

    /** Returns the warnings. */
    private String assertCompiles(List<String> arguments) {
        Stream<String> options = Stream.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-d",
                folder.toString(),
                "-cp",
                System.getProperty("java.class.path"));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        output,
                        output,
                        Stream.concat(options, arguments.stream()).toArray(String[]::new));
        String messages = output.toString(StandardCharsets.UTF_8);
        assertThat(status).as(messages).isZero();
        return messages;
    }
}
