package dev.cachelint.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class VocabularyTest {
    private static final Vocabulary WORDS = Vocabulary.of("\uFEFF" + """
            package shop . catalog;
            // hidden %\r@Kept(Other.class) class Shop extends Base<Row> implements a.Store {
                char quote = '"'; String text = "concealed \\" %"; RedisUtil \\u0063ache = new Random( /* none */ );
                class Inner {}
            }
            record Pair(int a) {}""");

    @Test
    void skipsCommentsAndLiterals() {
        assertThat(List.of("hidden", "concealed", "none", Vocabulary.REMAINDER, Vocabulary.SEEDED))
                .noneMatch(WORDS::mentions);
        assertThat(List.of("Kept", "quote", "text", "cache", "Random")).allMatch(WORDS::mentions);
    }

    @Test
    void knowsTheDeclarations() {
        assertThat(WORDS.packageName()).isEqualTo("shop.catalog");
        assertThat(WORDS.topLevelTypes()).containsExactly("Shop", "Pair");
        assertThat(WORDS.redisNames()).containsExactly("RedisUtil");
        assertThat(WORDS.types()).containsExactly("Shop", "Inner", "Pair");
        assertThat(WORDS.heirs())
                .contains(new Vocabulary.Heir("Shop", "Base", false), new Vocabulary.Heir("Shop", "Store", false))
                .extracting(Vocabulary.Heir::supertype)
                .doesNotContain("Shop", "Random");
    }

    @Test
    void marksASeedAndARemainder() {
        Vocabulary words = Vocabulary.of("new SplittableRandom\n(7); a %= 2;");

        assertThat(List.of(Vocabulary.REMAINDER, Vocabulary.SEEDED)).allMatch(words::mentions);
    }
}
