package dev.cachelint.scanner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.scanner.syntax.JavaSource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuppressionTest {
    private static List<String> reported(String source) {
        Policy policy = new Policy(Settings.parse(Path.of(""), ""), Baseline.EMPTY);
        return policy
                .apply(Planted.in(JavaSource.of(Path.of("A.java"), source)), policy.allowance())
                .reported()
                .stream()
                .map(finding -> finding.location().text())
                .toList();
    }

    @Test
    void annotationsCoverTheirDeclaration() {
        assertThat(reported("""
                class A {
                    @SuppressWarnings("FixedTtl") int field = fault(1);
                    @java.lang.SuppressWarnings(value = {"unchecked", "FixedTtl"}) void f() { fault(2); }
                    @SuppressWarnings("FixedTtl") class B { void g() { run(() -> fault(3)); } }
                    @SuppressWarnings({"all", "SeededRandom"}) void h() {
                        @SuppressWarnings("FixedTtl") int local = fault(4);
                        new Object() { @SuppressWarnings("FixedTtl") void i() { fault(5); } };
                        fault(6);
                    }
                }""")).containsExactly("fault(6)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void commentsCoverTheirLineOrTheNext(String newline) {
        assertThat(reported("""
                class A {
                    void f() {
                        fault(1); // cache-lint:ignore FixedTtl agreed with the vendor
                        fault(2);
                        // cache-lint:ignore SeededRandom, FixedTtl the reason
                        // goes on here
                        redis.values()
                            .fault(3);
                        fault(4);
                        fault(5,
                            5); /* cache-lint:ignore FixedTtl */
                        log("// cache-lint:ignore FixedTtl"); fault(6);
                        // cache-lint:ignore FixedTtl
                        if (x) {
                            fault(7);
                        }
                        fault(8); // cache-lint:ignore NarrowJitter
                    }
                }""".replace("\n", newline)))
                .containsExactly("fault(2)", "fault(4)", "fault(6)", "fault(7)", "fault(8)");
    }
}
