package dev.cachelint.scanner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.scanner.report.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the rules make of Spring's configuration files. */
class ConfiguredTtlTest {
    private static final String IMPORTS = """
        import com.alicp.jetcache.anno.*;
        import java.time.Duration;
        import java.util.concurrent.ThreadLocalRandom;
        import org.springframework.beans.factory.annotation.Value;
        import org.springframework.cache.CacheManager;
        import org.springframework.cache.annotation.Cacheable;
        import org.springframework.cache.annotation.EnableCaching;
        import org.springframework.data.redis.cache.RedisCacheConfiguration;
        import org.springframework.data.redis.cache.RedisCacheManager;
        import org.springframework.data.redis.core.StringRedisTemplate;
        """;
    private static final String TTL = "spring.cache.redis.time-to-live";

    @TempDir
    Path root;

    @BeforeEach
    void anApplicationThatCachesBooks() throws IOException {
        write("cache-lint.properties", "");
        java("App", "@SpringBootApplication @EnableCaching class App {}");
        java("Books", "class Books { @Cacheable(\"book\") String find(long id) { return rows.find(id); } }");
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }

    private void java(String name, String code) throws IOException {
        write("app/src/main/java/" + name + ".java", IMPORTS + code);
    }

    /** A semicolon stands for a line break, and TTL for the key of Spring Boot's. */
    private void properties(String lines) throws IOException {
        write(
                "app/src/main/resources/application.properties",
                lines.replace(";", "\n").replace("TTL=", TTL + "="));
    }

    private void yaml(String text) throws IOException {
        write("app/src/main/resources/application.yml", text);
    }

    private Report check() {
        return Project.open(root).check(List.of(root));
    }

    private String found() {
        return String.join(
                ", ",
                check().diagnostics().stream()
                        .map(found -> found.finding().rule().id() + " "
                                + found.place().path().getFileName().toString().replaceFirst("\\..*", "")
                                + (found.finding().location().file().isJava()
                                        ? ""
                                        : ":" + found.place().line()))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        TTL=10m | FixedTtl application:1
        TTL=${CACHE_TTL} | FixedTtl application:1
        TTL=1m;#---;spring.config.activate.on-profile=dev;TTL=2m | FixedTtl application:1, FixedTtl application:4
        TTL=1m;#---;spring.profiles=dev;TTL=2m;spring.cache.type=none | FixedTtl application:1
        TTL=10m;spring.cache.type=simple | ''
        TTL=10m;cache-lint.caches.book.ttl=1h | ''
        TTL=10m;cache-lint.caches.author.ttl=1h | FixedTtl application:1
        TTL=10m;spring.cache.type="redis" | FixedTtl application:1
        TTL=10m;spring.cache.type= | FixedTtl application:1
        TTL=10m;cache-lint.caches.book.ttl=1h;cache-lint.enabled=false | FixedTtl application:1
        TTL=10m;#---;spring.profiles=dev;cache-lint.caches.book.ttl=1h | FixedTtl application:1
        spring.profiles=dev;TTL=10m;cache-lint.caches.book.ttl=1h | ''
        spring.cache.caffeine.spec=expireAfterWrite=5m;spring.cache.type=caffeine;cache-lint.caches.book.ttl=1h | FixedLocalTtl application:1
        TTL=0 | CacheWithoutExpiry App
        spring.cache.type=REDIS | CacheWithoutExpiry App
        spring.data.redis.host=db | CacheWithoutExpiry App
        spring.data.redis.host=db;cacheLint.caches[book].ttl=1h | ''
        spring.data.redis.host=db;spring.cache.jcache.config=e.xml | ''
        spring.data.redis.host=db;spring.config.import=nacos:shop | ''
        spring.cache.type=caffeine;spring.data.redis.host=db | ''
        spring.cache.type=caffeine;spring.cache.caffeine.spec=maximumSize=9,expireAfterWrite=5m | FixedLocalTtl application:2
        spring.cache.type=caffeine;spring.cache.caffeine.spec=expireAfterAccess=5m | ''
        """)
    void springBootAppliesTheSettings(String lines, String expected) throws IOException {
        properties(lines);
        assertThat(found()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        TTL=10m | @Bean CacheManager m(F f) { return RedisCacheManager.create(f); } | CacheWithoutExpiry Setup
        TTL=10m | @Bean RedisCacheConfiguration c() { return RedisCacheConfiguration.defaultCacheConfig(); } | CacheWithoutExpiry Setup
        a=b | @Bean CacheManager m(F f) { return RedisCacheManager.create(f); } | CacheWithoutExpiry Setup
        a=b | @Bean CacheManager m() { return new ConcurrentMapCacheManager(); } | ''
        TTL=10m | @Bean RedisCacheConfiguration c(Function f) { return f.apply(); } | ''
        a=b | @Bean RedisCacheConfiguration c(RedisCacheConfiguration c) { return c.entryTtl(Duration.ofHours(1)); } | FixedTtl Setup
        cache-lint.caches.book.ttl=1h | @Bean RedisCacheConfiguration c(RedisCacheConfiguration c) { return c.entryTtl(Duration.ofHours(1)); } | ''
        cache-lint.caches.book.ttl=1h | void c(B b, RedisCacheConfiguration c) { b.withCacheConfiguration("map", c.entryTtl(Duration.ofHours(1))); } | FixedTtl Setup
        TTL=10m | @Value("${spring.cache.redis.time-to-live}") Duration ttl; | ''
        TTL=10m | RedisCacheManagerBuilderCustomizer c() { return b -> b.withCacheConfiguration("book", x); } | ''
        TTL=10m | RedisCacheManagerBuilderCustomizer c() { return b -> b.withCacheConfiguration("map", x); } | FixedTtl application:1
        """)
    void javaMayTakeOver(String lines, String member, String expected) throws IOException {
        properties(lines);
        java("Setup", "class Setup { " + member + " }");
        assertThat(found()).isEqualTo(expected);
    }

    @Test
    void cachingMustBeOnAndForMoreThanDeadlines() throws IOException {
        properties("TTL=10m");
        java("Books", "class Books { @Cacheable(\"captcha\") String find(long id) { return make(id); } }");
        assertThat(found()).isEmpty();
        anApplicationThatCachesBooks();
        java("App", "/* @EnableCaching */ class App {}");
        assertThat(found()).isEmpty();
    }

    @Test
    void aLibraryModuleCountsAndAnotherApplicationDoesNot() throws IOException {
        properties("TTL=10m");
        String manager = "class Setup { @Bean CacheManager m() { return new ConcurrentMapCacheManager(); } }";
        write("other/src/main/java/Setup.java", IMPORTS + "@SpringBootApplication " + manager);
        assertThat(found()).isEqualTo("FixedTtl application:1");
        write("other/src/main/java/Setup.java", IMPORTS + manager);
        assertThat(found()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        name = "b:" | FixedTtl application:1
        name = "b:", cacheType = CacheType.LOCAL | FixedLocalTtl application:2
        name = "b:", cacheType = CacheType.BOTH, localExpire = 5 | FixedTtl application:1
        name = "b:", area = "other" | ''
        name = "b:", expire = 60 | FixedTtl Books
        """)
    void jetCacheFallsBackOnItsArea(String members, String expected) throws IOException {
        properties(
                "jetcache.remote.default.expireAfterWriteInMillis=5000;jetcache.local.default.defaultExpireInMillis=9");
        java("App", "@EnableMethodCache class App {}");
        java("Books", "class Books { @Cached(" + members + ") String find(long id) { return rows.find(id); } }");
        assertThat(found()).isEqualTo(expected);
    }

    @Test
    void reportsNameTheSettingAndNothingElseOfTheFile() throws IOException {
        yaml("spring: {password: hunter2, cache.redis.timeToLive: PT10M, user: hunter2} # hunter2\n");
        write("app/src/main/resources/application-dev.yml", TTL + ": 1m\npassword: *hunter2\n");
        Report report = check();
        assertThat(report.diagnostics()).singleElement().satisfies(found -> {
            assertThat(found.finding().message()).contains("`book`", "10 minutes");
            assertThat(found.finding().remedy()).contains("cache-lint.caches.book.ttl=10m");
        });
        for (Format format : Format.values()) {
            assertThat(format.render(report, root)).contains("application.yml").doesNotContain("hunter2");
        }
    }

    @Test
    void aBrokenFileIsANoteAndKeepsItsBaselineEntry() throws IOException {
        yaml(TTL + ": 10m\n");
        Project.open(root).acceptFindings(List.of(root)).save();
        assertThat(Files.readString(root.resolve(Baseline.FILE_NAME))).contains("| FixedTtl | " + TTL + " |");
        yaml("server.port: 1\n" + TTL + ": 10m\n");
        assertThat(check().baselined()).hasSize(1);

        yaml(TTL + ": 10m\nspring.redis: [\n");
        Report report = check();
        assertThat(report.diagnostics()).isEmpty();
        assertThat(report.isComplete()).isTrue();
        assertThat(report.notices()).extracting(Notice::kind).containsExactly(Notice.Kind.UNREADABLE_CONFIGURATION);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        '# cache-lint:ignore FixedTtl few keys;;# more;TTL: 1m' | 1 | 0
        'TTL: 1m # cache-lint:ignore FixedTtl' | 1 | 0
        '# cache-lint:ignore FixedTtl;a: b;TTL: 1m' | 0 | 1
        'a: b # cache-lint:ignore FixedTtl;TTL: 1m' | 0 | 1
        """)
    void aCommentSuppresses(String lines, int suppressed, int unused) throws IOException {
        yaml(lines.replace(";", "\r\n").replace("TTL:", TTL + ":"));
        Report report = check();
        assertThat(report.counts().suppressed()).isEqualTo(suppressed);
        assertThat(report.diagnostics()).hasSize(1 - suppressed);
        assertThat(report.notices()).hasSize(unused);
    }

    @Test
    void injectedValuesReachMessagesAndTheInventoryButSecretsDoNot() throws IOException {
        java("App", "class App {}");
        yaml("shop: {key-prefix: 'v2:', secret: hunter2, life: 2h, tags: {life: 90, jitter: 3}}");
        java("Shop", """
            @ConfigurationProperties("shop") class Shop {
                Tags tags;
                record Tags(@DurationUnit(ChronoUnit.MINUTES) Duration life, int jitter) {}
            }""");
        java("Books", """
            @Service class Books {
                @Value("${shop.key-prefix}") String prefix;
                @Value("${shop.secret}") String salt;
                final Duration life;
                StringRedisTemplate redis;
                Shop shop;
                BookRepository rows;
                Books(@Value("${shop.life:1m}") Duration life) { this.life = life; }
                void warm(long id) {
                    String row = rows.findById(id);
                    redis.opsForValue().set(prefix + "book:" + salt + ":" + id, row, life);
                    redis.opsForValue().set("tag:" + id, row,
                        shop.tags.life().plusSeconds(ThreadLocalRandom.current().nextInt(shop.tags.jitter())));
                }
            }""");
        Report report = check();
        assertThat(found()).isEqualTo("FixedTtl Books, NarrowJitter Books");
        assertThat(report.diagnostics().get(0).finding().message()).contains("`v2:book:", "2 hours");
        assertThat(report.inventory())
                .extracting(TtlEntry::keyPattern, entry -> entry.millis().orElse(0))
                .containsExactly(tuple("v2:book:*:*", 7_200_000L), tuple("tag:*", 5_400_000L));
    }
}
