package dev.cachelint.engine.policy.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.policy.baseline.Baseline.Entry;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineEditTest {
    private static final BaselineEdit EDIT = new BaselineEdit(
            List.of(entry("c"), entry("a")), List.of(entry("d")), List.of(new Allowance.Move(entry("e"), entry("商品"))));

    private static Entry entry(String path) {
        return new Entry(path, "R", "m", "f()");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void onlyTheLinesOfChangedEntriesChange(String end) throws BaselineFormatException {
        String before = """
                \uFEFF# Ours.
                version 1
                # About b.
                b|R|m|f()

                  # About d.
                d | R | m | f()
                d | R | m | f()
                # About e.
                e | R | m | f()  # Until 五月.
                # The end.""";
        String after = """
                \uFEFF# Ours.
                version 1
                a | R | m | f()
                # About b.
                b|R|m|f()
                c | R | m | f()

                  # About d.
                # Removed: d | R | m | f()
                d | R | m | f()
                # About e.
                商品 | R | m | f()  # Until 五月.
                # The end.
                """;

        assertThat(EDIT.applyTo(before.replace("\n", end).getBytes(UTF_8)))
                .asString(UTF_8)
                .isEqualTo(after.replace("\n", end));
        assertThat(EDIT.applyTo(Baseline.parse(before))).isEqualTo(Baseline.parse(after));
    }

    @Test
    void aFileOfCommentsInAnyEncodingKeepsThemAndGetsAVersion() throws BaselineFormatException {
        byte[] comment = "# 商品\n".getBytes(Charset.forName("GBK"));
        byte[] edited = EDIT.applyTo(comment);

        assertThat(edited).startsWith(comment);
        assertThat(Baseline.parse(new String(edited, UTF_8)).entries()).containsExactly(entry("a"), entry("c"));
    }

    @Test
    void aRemovedEntryLeavesALineOnlyIfItHasAComment() throws BaselineFormatException {
        assertThat(EDIT.applyTo("# Head.\nversion 1\nd | R | m | f()\n".getBytes(UTF_8)))
                .asString(UTF_8)
                .doesNotContain("d |");
        assertThat(EDIT.applyTo("version 1\nd | R | m | f() # Why.\n".getBytes(UTF_8)))
                .asString(UTF_8)
                .contains("\n# Removed: d | R | m | f() # Why.\n");
    }

    @Test
    void aHashInsideCodeIsNoComment() throws BaselineFormatException {
        assertThat(Baseline.parse("version 1\na | R | m | f(\"a#b\"||c) # Why | not.")
                        .entries())
                .containsExactly(new Entry("a", "R", "m", "f(\"a#b\"||c)"));
    }

    @Test
    void aNewFileIsInTheReleasedFormat() throws BaselineFormatException {
        assertThat(EDIT.applyTo(new byte[0])).asString(UTF_8).isEqualTo(new Baseline(EDIT.added()).text());
    }
}
