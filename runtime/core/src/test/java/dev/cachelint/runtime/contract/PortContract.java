package dev.cachelint.runtime.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.ScriptReply;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every adapter does as a port. */
abstract class PortContract extends ConnectedTest {
    private static final byte[] NOT_TEXT = {0, -1, '\r', '\n', -64, '{'};

    PortContract(Topology topology) {
        super(topology);
    }

    @Test
    void bytesPassUnchanged() {
        assertThat(adapter.get(NOT_TEXT)).isNull();
        adapter.set(NOT_TEXT, NOT_TEXT, HOUR.toMillis());
        assertThat(adapter.get(NOT_TEXT)).isEqualTo(NOT_TEXT);

        LuaScript echo = LuaScript.of("return {redis.call('GET', KEYS[1]), ARGV[1]}");
        ScriptReply reply = adapter.eval(echo, List.of(NOT_TEXT), List.of(NOT_TEXT));
        assertThat(reply.bytes(0)).isEqualTo(NOT_TEXT);
        assertThat(reply.bytes(1)).isEqualTo(NOT_TEXT);
    }

    @Test
    void anEmptyValueIsNotAMiss() {
        adapter.set(bytes("k"), new byte[0], HOUR.toMillis());
        assertThat(adapter.get(bytes("k"))).isEmpty();
    }

    @Test
    void readsAndRunsScriptsOnKeysOfAnySlots() {
        List<byte[]> keys = IntStream.range(0, 20).mapToObj(i -> bytes("k" + i)).toList();
        server.primaries().forEach(primary -> primary.call("SCRIPT", "FLUSH"));
        LuaScript write = LuaScript.of("redis.call('SET', KEYS[1], ARGV[1]) return {KEYS[1], 7}");

        List<ScriptReply> replies = adapter.evalEach(
                write,
                keys.stream().skip(1).map(key -> List.of(key)).toList(),
                keys.stream().skip(1).map(key -> List.of(key)).toList());

        assertThat(replies.stream().map(reply -> reply.bytes(0))).containsExactlyElementsOf(keys.subList(1, 20));
        assertThat(replies).allMatch(reply -> reply.integer(1) == 7);
        List<byte[]> values = adapter.getAll(keys);
        assertThat(values.get(0)).isNull();
        assertThat(values.subList(1, 20)).containsExactlyElementsOf(keys.subList(1, 20));
        assertThat(adapter.getAll(List.of())).isEmpty();
    }

    @Test
    void scriptRepliesHaveOneShape() {
        assertThat(eval("return 7 -- a comment").integer(0)).isEqualTo(7);
        assertThat(eval("return '商品'").text(0)).isEqualTo("商品");
        assertThat(eval("return nil").bytes(0)).isNull();
        assertThat(eval("return {}").size()).isZero();

        ScriptReply mixed = eval("return {-1, false, '', '9007199254740993'}");
        assertThat(mixed.size()).isEqualTo(4);
        assertThat(mixed.text(0)).isEqualTo("-1");
        assertThat(mixed.bytes(1)).isNull();
        assertThat(mixed.bytes(2)).isEmpty();
        assertThat(mixed.integer(3)).isEqualTo(9_007_199_254_740_993L);
    }

    @Test
    void aScriptRunsOnceAfterNoscriptAndThenByItsDigest() {
        server.primaries().forEach(primary -> {
            primary.call("SCRIPT", "FLUSH");
            primary.call("CONFIG", "RESETSTAT");
        });
        for (int run = 1; run <= 3; run++) {
            assertThat(eval("return redis.call('INCR', KEYS[1])").integer(0)).isEqualTo(run);
        }
        assertThat(server.primaries().stream().map(primary -> (String) primary.call("INFO", "commandstats")))
                .anyMatch(
                        stats -> stats.contains("cmdstat_eval:calls=1,") && stats.contains("cmdstat_evalsha:calls=3,"));
    }

    @Test
    void aScriptThatFailsIsNotRunAgain() {
        for (int run = 1; run <= 2; run++) {
            assertThatThrownBy(() -> eval("redis.call('INCR', KEYS[1]) return redis.error_reply('BROKEN script')"))
                    .hasStackTraceContaining("BROKEN");
        }
        assertThat(server.call("GET", "k")).isEqualTo("2");
    }

    private ScriptReply eval(String body) {
        return adapter.eval(LuaScript.of(body), List.of(bytes("k")), List.of());
    }
}
