package dev.cachelint.engine.policy.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Unit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BaselineTest {
    /** Users keep such files. Every later release must read this text, and match findings to it. */
    private static final String VERSION_1 = """
            # Findings that cache-lint accepts for now. The baseline command writes this file.
            # path | rule | member | code
            version 1
            %23odd %7C 100%25/商品.java | RuleOfTheFuture | A.b | f(a||b)
            src/Shop.java | FixedTtl | Shop.put | setex("a b:"+id,60,new Item())
            src/Shop.java | FixedTtl | Shop.put | setex("a b:"+id,60,new Item())
            """;

    private static final Path ROOT = Path.of("project").toAbsolutePath();

    private record Text(Path path, String text) implements SourceFile {
        @Override
        public Vocabulary vocabulary() {
            return Vocabulary.of(text);
        }

        @Override
        public Unit unit() {
            return Unit.EMPTY;
        }
    }

    private static Baseline.Entry entry(String code, String message) {
        Location location = new Location(new Text(ROOT.resolve("src/Shop.java"), code), new Span(0, code.length()));
        return Baseline.Entry.of(
                ROOT,
                new Finding(
                        RuleId.FIXED_TTL, location, "Shop.put", message, message, List.of(), () -> Optional.empty()));
    }

    @Test
    void versionOneIsPinned() throws BaselineFormatException {
        Baseline.Entry entry = entry("setex(\"a b:\" + id, 60, new Item())", "");
        Baseline baseline = new Baseline(
                List.of(entry, new Baseline.Entry("#odd | 100%/商品.java", "RuleOfTheFuture", "A.b", "f(a||b)"), entry));

        assertThat(baseline.text()).isEqualTo(VERSION_1);
        assertThat(Baseline.parse(VERSION_1)).isEqualTo(baseline);
        assertThat(Baseline.parse("\uFEFF" + VERSION_1.replace("\n", " \r\n"))).isEqualTo(baseline);
    }

    @Test
    void identityIgnoresLayoutCommentsAndWording() {
        assertThat(entry("setex(\r\n\t\"http://a\" + id, // why\n 60 /* s */, new\nItem( ))", "new words"))
                .isEqualTo(entry("setex(\"http://a\"+id,60,new Item())", "old words"))
                .isNotEqualTo(entry("setex(\"http://b\"+id,60,new Item())", "old words"));
    }

    @Test
    void refusesWhatItCannotRead() {
        assertThatThrownBy(() -> Baseline.parse("version 2\n")).hasMessageContaining("upgrade");
        assertThatThrownBy(() -> Baseline.parse("a | b | c | d\n")).hasMessageContaining("version 1");
        assertThatThrownBy(() -> Baseline.parse("version 1\n<<<<<<< HEAD\n"))
                .hasMessageContaining("merge conflict")
                .isInstanceOfSatisfying(
                        BaselineFormatException.class, e -> assertThat(e.line()).isEqualTo(2));
    }
}
