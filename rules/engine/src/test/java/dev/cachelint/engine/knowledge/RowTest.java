package dev.cachelint.engine.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowTest {
    @Test
    void readsRolesAndOptions() {
        Row row = Row.parse(" com.acme.Locks.claim|tryClaim( key,duration , ...)->setnx prefix=lock: ");

        assertThat(row)
                .isEqualTo(new Row(
                        "com.acme.Locks",
                        List.of("claim", "tryClaim"),
                        List.of(Role.KEY, Role.DURATION, Role.REST),
                        Effect.SET_IF_ABSENT,
                        "",
                        "lock:",
                        "",
                        false));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "put(key) -> set; expected package.Type.method",
                "a.B.put(key); expected package.Type.method",
                "a.B.put -> set; expected package.Type.method",
                "a.B.put)key( -> set; expected package.Type.method",
                "a.B.put(kye) -> set; unknown role 'kye'",
                "a.B.put(key) -> store; unknown effect 'store'",
                "a.B.put(key) ->; unknown effect ''",
                "a.B.put(key) -> set x; unknown option 'x'",
                "a.B.put(key, seconds, millis) -> set; only one argument can be the TTL",
                "a.B.put(key, seconds, unit) -> set; 'unit' needs an 'amount'",
                "a.B.put(..., key) -> set; must be the last role",
                "a.B.touch(key) -> expire; needs a TTL"
            })
    void saysWhatIsWrong(String row, String message) {
        assertThatIllegalArgumentException().isThrownBy(() -> Row.parse(row)).withMessageContaining(message);
    }
}
