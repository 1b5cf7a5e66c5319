package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.LibraryVersions;
import dev.cachelint.scanner.SourceSet;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.Fixer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shapes in which the obvious rewrite changes the program, or does not compile. */
class HarmfulFixesTest {
    private static final Dependencies RUNTIME = new Dependencies(Set.of(Feature.RUNTIME));
    private static final String CLASS = """
            import java.time.Duration;
            import java.util.*;
            import java.util.concurrent.TimeUnit;
            import org.springframework.data.redis.cache.*;
            import org.springframework.data.redis.connection.RedisConnection;
            import org.springframework.data.redis.core.*;
            import org.springframework.data.redis.core.types.Expiration;
            import redis.clients.jedis.*;

            class Shop {
                interface Rows { String selectById(long id); }

                private StringRedisTemplate redis;
                private Jedis jedis;
                private Rows rows;

            %s}
            """;
    private static final String LOAD = """
            String find(long id) {
                String row = redis.opsForValue().get("product:" + id);
                if (row == null) {
                    row = rows.selectById(id);
                    %s;
                }
                return row;
            }
            """;

    @TempDir
    Path folder;

    /** The text after every fix, of which none may be safe unless it says so. It must compile. */
    private String fixed(String clients, Dependencies dependencies, boolean safe, String members) {
        Workspace project = new Workspace(folder)
                .write("dependencies.txt", clients)
                .write("Shop.java", CLASS.formatted(members.indent(4)));
        SourceSet sources = new SourceSet(folder, Origin.MAIN, Optional.empty(), dependencies);
        Target target = Target.open(List.of(folder), reader -> reader.sourceSets(List.of(sources)))
                .get(0);
        assertThat(target.check().diagnostics()).isNotEmpty();

        FixOutcome outcome = new Fixer(true, false).apply(target);

        assertThat(outcome.isComplete()).isTrue();
        assertThat(outcome.applied().stream().anyMatch(applied -> applied.fix().isSafe()))
                .as("%s", outcome.applied())
                .isEqualTo(safe);
        project.javac().compile().assertPasses();
        return project.read("Shop.java");
    }

    @Test
    void aCenturyInAnIntKeepsItsUnit() {
        assertThat(fixed(
                        "common",
                        RUNTIME,
                        false,
                        LOAD.formatted("put(\"product:\" + id, row, 36500, TimeUnit.DAYS)") + """
                private void put(String key, String row, int time, TimeUnit unit) {
                    redis.opsForValue().set(key, row, time, unit);
                }
                """))
                .contains("(int) Ttl.atMost(Duration.ofDays(36500)).next().toDays(), TimeUnit.DAYS");
    }

    @Test
    void anAgeThatIsWorkedOutFromTheTtlNeedsReview() {
        fixed("common", RUNTIME, false, LOAD.formatted("jedis.setex(\"product:\" + id, 3600, row)") + """
                long age(long id) {
                    return 3600 - jedis.ttl("product:" + id);
                }
                """);
    }

    @Test
    void anExpirationIsSpreadInside() {
        assertThat(fixed(
                        "new",
                        RUNTIME,
                        true,
                        LOAD.formatted("redis.opsForValue().set(\"product:\" + id, row, Expiration.seconds(3600))")))
                .contains("Expiration.seconds(Ttl.atMost(Duration.ofSeconds(3600)).nextSeconds())");
    }

    @Test
    void anOldClusterHasNoPsetexForBytes() {
        assertThat(fixed("old", LibraryVersions.dependencies(Map.of("redis.clients:jedis", "2.9.0")), false, """
                void open(JedisCluster cluster, byte[] session, byte[] user) {
                    cluster.set(session, user);
                    cluster.pexpire(session, 1500L);
                }
                """))
                .doesNotContain("psetex");
    }

    @Test
    void aFieldCanHideThePackageOfAQualifiedName() {
        assertThat(fixed(
                        "common",
                        RUNTIME,
                        false,
                        "private boolean dev;\nstatic class Ttl {}\n"
                                + LOAD.formatted("jedis.setex(\"product:\" + id, 3600, row)")))
                .doesNotContain("cachelint");
    }

    @Test
    void aTtlFunctionIsNoFixWhereTheBuildKnowsThatThereIsNone() {
        Dependencies spring30 =
                LibraryVersions.dependencies(Map.of("org.springframework.data:spring-data-redis", "3.0.12"));

        assertThat(fixed("old", spring30.and(RUNTIME), false, """
                RedisCacheConfiguration defaults() {
                    return RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1));
                }
                """)).doesNotContain("->");
    }

    @ParameterizedTest
    @CsvSource({"2.0.14.RELEASE", "2.2.13.RELEASE"})
    void springBootBefore23GetsNoCustomizer(String version) {
        Dependencies spring =
                LibraryVersions.dependencies(Map.of("org.springframework.data:spring-data-redis", version));
        assertThat(fixed("old", spring.and(RUNTIME), false, """
                        @org.springframework.context.annotation.Bean
                RedisCacheConfiguration defaults() {
                    return RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1));
                }
                """)).doesNotContain("Customizer");
    }

    @ParameterizedTest
    @CsvSource({"products, true, '\"products\")'", "captchas, false, 'builder(connections)'"})
    void anOlderWriterSpreadsOnlyTheCachesThatAreProven(String cache, boolean safe, String text) {
        assertThat(fixed("old", RUNTIME, safe, """
                RedisCacheManager manager(org.springframework.data.redis.connection.RedisConnectionFactory connections) {
                    return RedisCacheManager.builder(connections)
                            .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                            .build();
                }

                @org.springframework.cache.annotation.Cacheable("%s")
                public String find(long id) {
                    return rows.selectById(id);
                }
                """.formatted(cache))).contains(text);
    }

    @Test
    void aHelperThatBuildsSeveralCachesIsForReview() {
        assertThat(fixed("common", RUNTIME, false, """
                final Object brands = build(30);
                final Object prices = build(60);

                private Object build(int seconds) {
                    return com.github.benmanes.caffeine.cache.Caffeine.newBuilder()
                            .maximumSize(100)
                            .expireAfterWrite(seconds, TimeUnit.SECONDS)
                            .build(id -> rows.selectById((Long) id));
                }
                """))
                .containsOnlyOnce("JitteredExpiry.afterWrite(Ttl.atMost(Duration.ofSeconds(seconds)))");
    }

    @Test
    void anInjectedViewMayBelongToAnotherTemplate() {
        assertThat(fixed("common", RUNTIME, false, """
                private HashOperations<String, String, String> hashes;

                void open(String token, String user) {
                    hashes.put("session:" + token, "user", user);
                    expire("session:" + token, 1800);
                }

                private void expire(String key, long seconds) {
                    redis.expire(key, seconds, TimeUnit.SECONDS);
                }
                """)).contains("SpringAdapter.untyped(redis)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            new Random().nextInt(size)                                | for (long id : ids) { int size = 0; %s; }
            java.security.SecureRandom.getInstanceStrong().nextInt(600) | ids.forEach(id -> { %s; });
            new Random().nextInt(600)                                 | ids.stream().map(id -> id < 0 ? "" : %s).count();
            """)
    void aDrawStaysWhereItCannotMove(String draw, String loop) {
        String declaration = "void warm(List<Long> ids) throws Exception { int ttl = 3000 + " + draw + ";";

        assertThat(fixed(
                        "common",
                        RUNTIME,
                        false,
                        "private final int size = 600;\n" + declaration + "\n"
                                + loop.formatted("jedis.setex(\"product:\" + id, ttl, rows.selectById(id))") + "\n}\n"))
                .contains(declaration);
    }

    @Test
    void aPushOfVarargsThatMayBeNullIsForReview() {
        fixed("common", RUNTIME, false, """
                void remember(String token, String... pages) {
                    redis.opsForList().rightPushAll("session:" + token, pages);
                    redis.expire("session:" + token, 30, TimeUnit.MINUTES);
                }
                """);
    }

    @Test
    void aClassThatASuperclassRunsEarlyGetsNoConstant() {
        String load = LOAD.formatted("jedis.setex(\"product:\" + id, 3600, row)");
        Workspace project = new Workspace(folder)
                .write("Base.java", "class Base { static final Object FIRST = new Shop(); }")
                .write(
                        "Shop.java",
                        CLASS.replace("class Shop", "class Shop extends Base")
                                .formatted(
                                        load + load.replace("find", "findBrand").replace("product", "brand")))
                .settings("dependencies = runtime");

        Fixer.SAFE.apply(Target.open(List.of(folder), reader -> {}).get(0));

        assertThat(project.read("Shop.java")).contains("Ttl.atMost(").doesNotContain("static final Ttl");
    }

    @Test
    void aPipelineThatAnotherMethodReadsByPositionNeedsReview() {
        fixed("common", RUNTIME, false, """
                Object signIn(String token) {
                    Pipeline pipeline = jedis.pipelined();
                    open(pipeline, token);
                    pipeline.get("nickname:" + token);
                    return pipeline.syncAndReturnAll().get(2);
                }

                private void open(Pipeline pipeline, String token) {
                    pipeline.set("session:" + token, "1");
                    pipeline.expire("session:" + token, 1800);
                }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                          | true
            void refund(String user) { redis.opsForValue().decrement("rate:" + user); } | false
            void join() { redis.setEnableTransactionSupport(true); }                    | false
            """)
    void aRateWindowIsSafeOnlyIfItCountsUpAndOutsideTransactions(String other, boolean safe) {
        assertThat(fixed("common", RUNTIME, safe, other + """

                boolean admit(String user) {
                    long count = redis.opsForValue().increment("rate:" + user);
                    if (count == 1) {
                        redis.expire("rate:" + user, 1, TimeUnit.MINUTES);
                    }
                    return count <= 10;
                }
                """)).contains("Window.fixed(Duration.ofMinutes(1))");
    }

    @Test
    void aHelperOfTheAuthorsOwnIsNotTakenForOurs() {
        assertThat(fixed(
                        "common",
                        Dependencies.UNKNOWN,
                        true,
                        LOAD.formatted("jedis.setex(\"product:\" + id, 3600L, row)") + """
                private static long jittered(long ttl) {
                    return 2 * ttl;
                }
                """))
                .contains("jittered2(3600L)");
    }

    @Test
    void aLockThatHoldsItsOwnDeadlineGetsNoToken() {
        assertThat(fixed("common", RUNTIME, false, """
                void close(Runnable work) {
                    String until = String.valueOf(System.currentTimeMillis() + 5000);
                    if (redis.opsForValue().setIfAbsent("lock:ledger", until + "", 5, TimeUnit.SECONDS)
                            || Long.parseLong(redis.opsForValue().get("lock:ledger")) < System.currentTimeMillis()) {
                        work.run();
                        redis.delete("lock:ledger");
                    }
                }
                """)).doesNotContain("UUID");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | while (!%s) { Thread.sleep(100); }
            true  | while (!%s) { TimeUnit.SECONDS.sleep(PAUSE); }
            true  | if (!%s) { Thread.sleep(PAUSE); take(id); }
            false | if (!%s) { Thread.sleep(PAUSE); take(id); tries.incrementAndGet(); }
            false | for (int i = 0; i < 3 && !%s; i++) { Thread.sleep(100); }
            false | long end = System.nanoTime() + 9; while (!%s && System.nanoTime() < end) { Thread.sleep(100); }
            false | while (!%s) { if (tries.incrementAndGet() > 3) return; Thread.sleep(100); }
            false | while (!%s) { rows.selectById(id); Thread.sleep(100); }
            true  | boolean taken = false; while (!taken) { taken = %s; if (!taken) Thread.sleep(100); }
            false | boolean again = false; while (!%s) { if (again) return; again = true; Thread.sleep(100); }
            false | while (!%s) { Thread.sleep(100); if (!redis.hasKey("ticket:" + id)) return; }
            """)
    void onlyARetryThatNeverGivesUpTakesJitterUnasked(boolean safe, String retry) {
        assertThat(fixed("common", RUNTIME, safe, """
                        static final int PAUSE = 2;
                        final java.util.concurrent.atomic.AtomicInteger tries = null;
                        void take(long id) throws InterruptedException { %s }
                        """.formatted(retry.formatted(
                        "redis.opsForValue().setIfAbsent(\"lock:order:\" + id, \"1\", Duration.ofSeconds(9))"))))
                .containsAnyOf("ThreadLocalRandom", "Backoff");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            true  ~ if (token.equals(redis.opsForValue().get(key))) redis.delete(key)
            true  ~ if (!token.equals(redis.opsForValue().get(key))) { return; } redis.delete(key)
            false ~ if (token.equalsIgnoreCase(redis.opsForValue().get(key))) redis.delete(key)
            false ~ if (token.equals(ownerOf(key))) redis.delete(key)
            false ~ if (token.equals(redis.opsForValue().get(key))) { redis.opsForValue().set(key, "", Duration.ofSeconds(9)); redis.delete(key); } return
            false ~ if (redis.opsForValue().get(key).equals(token)) redis.delete(key)
            false ~ if (token.equals(redis.opsForValue().get(key).trim())) redis.delete(key)
            false ~ if (token.equals(redis.opsForValue().get(key)) || id == 0) redis.delete(key)
            """)
    void aReleaseIsSafeOnlyWhereItAlreadyComparedTheSameBytes(boolean safe, String release) {
        assertThat(fixed("common", RUNTIME, safe, """
                        private String ownerOf(String key) { return redis.opsForValue().get(key).split(":")[0]; }
                        void ship(long id, String token) {
                            String key = "lock:order:" + id;
                            if (redis.opsForValue().setIfAbsent(key, token, Duration.ofSeconds(9))) {
                                rows.selectById(id);
                                %s;
                            }
                        }
                        """.formatted(release))).contains("compareAndDelete");
    }

    @Test
    void aTokenBecomesAParameterOfTheMethodAndNotOfItsAnnotation() {
        assertThat(fixed("common", RUNTIME, false, """
                        @interface Retry { int value(); }
                        @SuppressWarnings("lock") @Retry(3)
                        private boolean lock() { return redis.opsForValue().setIfAbsent("lock:orders", "1", Duration.ofSeconds(9)); }
                        private void unlock() { redis.delete("lock:orders"); }
                        void ship(long id) { if (lock()) { try { rows.selectById(id); } finally { unlock(); } } }
                        """)).contains("lock(String lockToken)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | List<String> rows | pushOneRight
            true  | List<Object> rows | pushRight
            false | List<?> rows      | pushRight
            """)
    void aTemplateOfObjectsTakesAListOfTextsAsOneValue(boolean safe, String parameter, String method) {
        assertThat(fixed("common", RUNTIME, safe, """
                        void note(RedisTemplate<String, Object> objects, String key, %s) {
                            objects.opsForList().rightPushAll("attempt:" + key, rows);
                            objects.expire("attempt:" + key, Duration.ofSeconds(9));
                        }
                        """.formatted(parameter))).contains(method + "(");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | void idle() {}
            false | @org.springframework.cache.annotation.Cacheable("products") public Object hits(long id) { return new java.util.concurrent.atomic.AtomicInteger(); }
            false | @org.springframework.cache.annotation.CachePut("products") public String edit(long id) { return rows.selectById(id); }
            false | void put(org.springframework.cache.CacheManager caches) { caches.getCache("products").put(1, 2); }
            false | @org.springframework.cache.annotation.Caching(put = @org.springframework.cache.annotation.CachePut("products")) public void edit() {}
            """)
    void aLocalCacheIsProvenByTheMethodsThatBearItsName(boolean safe, String other) {
        assertThat(fixed("common", RUNTIME, safe, """
                        interface Manager { void registerCustomCache(String name, Object cache); }
                        void configure(Manager manager) {
                            manager.registerCustomCache("products", com.github.benmanes.caffeine.cache.Caffeine.newBuilder()
                                    .maximumSize(100).expireAfterWrite(Duration.ofHours(1)).build());
                        }
                        @org.springframework.cache.annotation.Cacheable("products")
                        public String find(long id) { return rows.selectById(id); }
                        %s
                        """.formatted(other))).contains("JitteredExpiry");
    }

    @Test
    void aHashWhoseFieldsAreUsedUpNeedsReview() {
        fixed("common", RUNTIME, false, """
                Map<String, String> prizes(long id) {
                    Map<String, String> prizes = jedis.hgetAll("prizes:" + id);
                    if (prizes.isEmpty()) {
                        prizes = Collections.singletonMap("first", rows.selectById(id));
                        jedis.hset("prizes:" + id, prizes);
                        jedis.expire("prizes:" + id, 3600);
                    }
                    return prizes;
                }
                boolean draw(long id, String prize) { return jedis.hdel("prizes:" + id, prize) == 1; }
                """);
    }

    @Test
    void aConditionThatTheValueCanChangeIsForReview() {
        fixed("common", RUNTIME, false, """
                private int life;
                private String grant() { life = 100; return "token"; }
                void open(String id) {
                    redis.opsForHash().put("session:" + id, "token", grant());
                    if (life > 0) {
                        redis.expire("session:" + id, life, TimeUnit.SECONDS);
                    }
                }
                """);
    }
}
