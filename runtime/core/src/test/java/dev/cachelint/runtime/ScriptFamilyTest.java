package dev.cachelint.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScriptFamilyTest {
    private final ScriptFamily family = ScriptFamily.of(forEachKey -> forEachKey.apply("redis.call('DEL', KEYS[@])"));

    @Test
    void writesEachKeyOut() {
        assertThat(family.forKeys(3).source())
                .contains("if #KEYS >= 3 then redis.call('DEL', KEYS[3]) end")
                .doesNotContain("@", "KEYS[5]");
    }

    @Test
    void nearSizesShareAScript() {
        assertThat(family.forKeys(5)).isSameAs(family.forKeys(8)).isNotSameAs(family.forKeys(9));
    }
}
