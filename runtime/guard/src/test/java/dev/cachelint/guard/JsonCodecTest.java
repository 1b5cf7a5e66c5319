package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JsonCodecTest {
    record Product(long id, BigDecimal price, ZonedDateTime added) {}

    record Order(List<Line> lines) {}

    static final class Line {
        public long cents;
        public String note;
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Sparse(long id, String title) {}

    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    record Stock(String name, int count, List<String> tags) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    static final class Ticket {
        public String status = "NEW";

        public long getAskedAt() {
            return System.nanoTime();
        }
    }

    static final class Account {
        private boolean isLocked;

        public boolean isLocked() {
            return isLocked;
        }
    }

    enum Jackson {
        TWO,
        THREE;

        <V> Codec<V> codec(Class<V> type) {
            return this == TWO ? JsonCodec.of(type) : Jackson3Codec.of(type);
        }

        <V> V decode(Class<V> type, String json) throws IOException {
            return codec(type).decode(json.replace('\'', '"').getBytes(UTF_8));
        }
    }

    private static final String JSON =
            "{\"id\":7,\"price\":1.50,\"added\":\"2026-01-02T03:04:05.000000006+01:00[Europe/Paris]\"}";
    private static final Product TEA = new Product(
            7, new BigDecimal("1.50"), ZonedDateTime.parse("2026-01-02T03:04:05.000000006+01:00[Europe/Paris]"));

    @ParameterizedTest
    @EnumSource
    void keepsScaleAndZoneInPinnedText(Jackson jackson) throws IOException {
        assertThat(jackson.codec(Product.class).encode(TEA)).asString(UTF_8).isEqualTo(JSON);
        assertThat(jackson.decode(Product.class, JSON)).isEqualTo(TEA);
    }

    @Test
    void readsGenericTypesAndPassesOverNewerFields() throws IOException {
        byte[] newer = ("[" + JSON.replace("{", "{\"colour\":\"red\",") + "]").getBytes(UTF_8);

        assertThat(JsonCodec.of(new TypeReference<List<Product>>() {}).decode(newer))
                .containsExactly(TEA);
        assertThat(Jackson3Codec.of(new tools.jackson.core.type.TypeReference<List<Product>>() {})
                        .decode(newer))
                .containsExactly(TEA);
    }

    @ParameterizedTest
    @EnumSource
    void refusesJsonOfAnotherShape(Jackson jackson) {
        assertThatThrownBy(() -> jackson.decode(Order.class, "{'lines':[{'price':5,'note':null}]}"))
                .hasMessageContaining("lacks $.lines[].cents");
        assertThatThrownBy(() -> jackson.decode(Line.class, "{'cents':5}")).hasMessageContaining("lacks $.note");
        assertThatThrownBy(() -> jackson.decode(Line.class, "{'cents':5.5,'note':''}"))
                .hasMessageContaining("5.5");
        assertThatThrownBy(() -> jackson.decode(Line.class, "{'cents':null,'note':''}"))
                .hasMessageContaining("null");
        assertThatThrownBy(() -> jackson.decode(Sparse.class, "{'id':7,'name':'Tea'}"))
                .hasMessageContaining("lacks $.title");
    }

    @ParameterizedTest
    @EnumSource
    void writesWhatAnnotationsWouldLeaveOut(Jackson jackson) throws IOException {
        var empty = new Stock("", 0, List.of());
        var ticket = new Ticket();
        ticket.status = null;

        assertThat(jackson.codec(Stock.class).decode(jackson.codec(Stock.class).encode(empty)))
                .isEqualTo(empty);
        assertThat(jackson.codec(Ticket.class)
                        .decode(jackson.codec(Ticket.class).encode(ticket))
                        .status)
                .isNull();
    }

    @ParameterizedTest
    @EnumSource
    void refusesAValueThatWouldLoseAField(Jackson jackson) {
        var account = new Account();
        account.isLocked = true;

        assertThatThrownBy(() -> jackson.codec(Account.class).encode(account)).hasMessageContaining("without $.locked");
    }

    @ParameterizedTest
    @EnumSource
    void acceptsWhatTheCodecItselfLeavesOutOrReorders(Jackson jackson) throws IOException {
        assertThat(jackson.decode(Sparse.class, "{'id':7}")).isEqualTo(new Sparse(7, null));
        assertThat(jackson.decode(Sparse.class, "{'title':'Tea', 'id':7, 'newer':1}"))
                .isEqualTo(new Sparse(7, "Tea"));
    }
}
