import java.io.StringReader;
import java.util.Random;
import lombok.*;
import lombok.experimental.FieldDefaults;
import lombok.experimental.UtilityClass;
import lombok.extern.slf4j.Slf4j;
import redis.clients.jedis.Jedis;

@Slf4j
@RequiredArgsConstructor
@FieldDefaults(makeFinal = true, level = AccessLevel.PRIVATE)
class Catalog {
    Jedis jedis;

    @SneakyThrows
    @Synchronized
    void product(@NonNull String id, @NonNull String json) {
        @Cleanup StringReader reader = new StringReader(json);
        val key = "product:" + id;
        val client = jedis;
        client.setex(key, 3600, json); // expect: FixedTtl
        log.info("stored {}", reader.read());
    }

    void brand(long id, String json) {
        jedis.setex("brand:" + id, Lifetimes.HOUR, json); // expect: FixedTtl
        Writes.put(jedis, "maker:" + id, json, 600); // expect: FixedTtl
    }

    void shelf(long id, String json) {
        jedis.setex("shelf:" + id, Kind.SHELF.getSeconds(), json); // expect: FixedTtl
    }

    @SuppressWarnings("FixedTtl")
    @SneakyThrows
    void quote(long id, String json) {
        jedis.setex("quote:" + id, 900, json);
    }
}

@Getter
@AllArgsConstructor
enum Kind {
    SHELF(300);

    private final int seconds;
}

@UtilityClass
class Lifetimes {
    final int HOUR = 3600;
}

@UtilityClass
class Writes {
    void put(Jedis jedis, String key, String value, int seconds) {
        jedis.setex(key, seconds, value);
    }
}

@Value
@Builder
class Shuffler {
    @Builder.Default Random random = new Random(42); // expect: SeededRandom

    @Getter(lazy = true)
    private final Random spare = new Random(7); // expect: SeededRandom
}
