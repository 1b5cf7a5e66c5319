package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From an expression to its amount and its key. */
class ExpressionsTest {
    private static Operation write(String key, String millis) {
        Sources sources = new Sources().with("Shop.java", """
                import java.time.*;
                import java.time.temporal.ChronoUnit;
                import java.util.*;
                import java.util.concurrent.*;
                import dev.cachelint.runtime.Ttl;
                class Shop {
                    enum Kind { DESK("desk:", 40); final String prefix; final int life;
                        Kind(String prefix, int life) { this.prefix = prefix; this.life = life; } }
                    static final int HOUR = 60 * 60;
                    static final String ITEM = "item:%%s:%%d";
                    @Value("${life:90}") long life;
                    @Value("${area}") String area;
                    redis.clients.jedis.Jedis jedis; Clock clock; Random random; com.acme.Row row; org.joda.time.Duration joda;
                    long twice(long n) { return 2 * n; }
                    String named(String kind, long id) { return kind + ":" + id; }
                    void f(long id, String name, String key, long given, boolean hot) { jedis.psetex(%s, %s, name); }
                }""".formatted(key, millis));
        Catalogue catalogue = Catalogue.with(List.of());
        Resolver resolver = new Resolver(new Program(sources.codebase(), catalogue.types(), Revisions.NONE), catalogue);
        Operations operations =
                Facts.of(resolver, Knowledge.NONE, new Failures(), false).operations();
        operations.find();
        List<Operation> all = operations.all();
        assertThat(all).hasSize(1);
        return all.get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HOUR * 1000L                                            | 3600000
            (1 << 4) + 7 / 2                                        | 19
            twice(Kind.DESK.life)                                   | 80
            hot ? 10 : 20                                           | 10..20
            HOUR > 0 ? 10 : 20                                      | 10
            TimeUnit.MINUTES.toMillis(2)                            | 120000
            TimeUnit.MILLISECONDS.convert(2, TimeUnit.SECONDS)      | 2000
            Duration.ofHours(1).plusMinutes(1).toMillis()           | 3660000
            Duration.of(2, ChronoUnit.SECONDS).multipliedBy(3).toMillis() | 6000
            Math.max(5, Math.floorDiv(90, 4))                       | 22
            Long.parseLong("15")                                    | 15
            life                                                    | 90 configured
            Long.getLong("life")                                    | ? configured
            given + 1                                               | ? open
            row.getTime()                                           | ? computed
            100 + random.nextInt(50)                                | 100..149 random
            ThreadLocalRandom.current().nextLong(10, 20)            | 10..19 random
            (long) (Math.random() * 100)                            | 0..99 random
            Ttl.atMost(Duration.ofSeconds(10)).nextMillis()         | 8000..10000 random
            Ttl.exactly(Duration.ofSeconds(10)).nextMillis()        | 10000 deliberate
            Math.floorMod(name.hashCode(), 30)                      | 0..29 hash
            System.nanoTime() % 7                                   | 0..6 clock
            clock.millis() % 7                                      | 0..6 clock
            1000 - clock.millis() % 1000                            | ? aligned
            ChronoUnit.MILLIS.between(LocalDateTime.now(), LocalDate.now().plusDays(1).atStartOfDay()) | ? aligned
            """)
    void amount(String expression, String expected) {
        Amount ttl = write("name", expression).ttl();

        String range = !ttl.range().isKnown()
                ? "?"
                : (long) ttl.range().min()
                        + (ttl.range().isSingle()
                                ? ""
                                : ".." + (long) ttl.range().max());
        Stream<Enum<?>> causes = Stream.concat(
                Stream.of(
                                Amount.Trait.OPEN,
                                Amount.Trait.COMPUTED,
                                Amount.Trait.CONFIGURED,
                                Amount.Trait.DELIBERATE,
                                Amount.Trait.ALIGNED)
                        .filter(ttl::is),
                ttl.draws().stream().map(draw -> draw.kind()));
        assertThat(range + words(causes)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "item:" + id                                            | item:* id
            "item:" + (id + 1)                                      | item:* id
            String.format(ITEM, name, id)                           | item:*:* variable id
            String.format(Locale.ROOT, "%2$s:%1$s", id, "item")     | item:* id
            ITEM.formatted("a", 1)                                  | item:a:1
            String.join("/", "item", name)                          | item/* variable
            new StringBuilder(64).append("item:").append(id).toString() | item:* id
            new StringJoiner(":").add("item").toString()            | :item
            "item:{id}".replace("{id}", String.valueOf(id))         | item:* id
            named("desk", id)                                       | desk:* id
            Kind.DESK.prefix + id                                   | desk:* id
            Kind.DESK.name() + Shop.class.getSimpleName()           | DESKShop
            hot ? "item:hot" : "item:cold"                          | item:* constant
            area + ":" + id                                         | *:* constant id
            "hits:" + LocalDate.now()                               | hits:* date
            "hits:" + clock.millis() / 60_000                       | hits:* date
            "job:" + UUID.randomUUID()                              | job:* generated
            com.acme.Keys.of(id)                                    | * unreadable
            "app:" + key                                            | app:* variable open
            """)
    void key(String expression, String expected) {
        Key key = write(expression, "1").key();

        assertThat(key.pattern()
                        + words(key.wildcards().stream().map(Key.Wildcard::kind))
                        + (key.wildcards().stream()
                                        .anyMatch(part ->
                                                part.open() && part.name().equals("key"))
                                ? " open"
                                : ""))
                .isEqualTo(expected);
    }

    private static String words(Stream<? extends Enum<?>> constants) {
        return constants
                .map(constant -> " " + constant.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }
}
