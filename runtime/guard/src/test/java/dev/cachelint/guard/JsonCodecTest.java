package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonCodecTest {
    record Product(long id, BigDecimal price, ZonedDateTime added) {}

    private static final String JSON =
            "{\"id\":7,\"price\":1.50,\"added\":\"2026-01-02T03:04:05.000000006+01:00[Europe/Paris]\"}";
    private static final Product TEA = new Product(
            7, new BigDecimal("1.50"), ZonedDateTime.parse("2026-01-02T03:04:05.000000006+01:00[Europe/Paris]"));

    @Test
    void keepsScaleAndZoneInPinnedText() throws IOException {
        Codec<Product> codec = JsonCodec.of(Product.class);

        assertThat(codec.encode(TEA)).asString(UTF_8).isEqualTo(JSON);
        assertThat(codec.decode(JSON.getBytes(UTF_8))).isEqualTo(TEA);
    }

    @Test
    void readsGenericTypesAndPassesOverNewerFields() throws IOException {
        Codec<List<Product>> codec = JsonCodec.of(new TypeReference<List<Product>>() {});

        assertThat(codec.decode(("[" + JSON.replace("{", "{\"colour\":\"red\",") + "]").getBytes(UTF_8)))
                .containsExactly(TEA);
    }
}
