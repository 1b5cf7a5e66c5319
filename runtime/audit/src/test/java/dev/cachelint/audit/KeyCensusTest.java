package dev.cachelint.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyCensusTest {
    private static final long HOUR = 3_600_000;

    private final KeyCensus census = new KeyCensus();

    private void add(String key, long expiry) {
        census.add(KeyPrefix.of(key.getBytes(ISO_8859_1), 3), expiry);
    }

    private List<AuditReport.Section> sections() {
        return census.summarise(CliffThreshold.of(OptionalInt.empty(), OptionalInt.empty()), 1);
    }

    /** A different word for each number. */
    private static String word(int number) {
        StringBuilder word = new StringBuilder();
        Integer.toString(number).chars().forEach(digit -> word.append((char) (digit - '0' + 'a')));
        return word.toString();
    }

    @ParameterizedTest
    @CsvSource({
        "product:17, product:*",
        "product:detail:v2:17, product:detail:v2:*",
        "a:b:c:d:17, a:b:c:*",
        "user:17:cart, user:*",
        "user:u17:cart, user:*",
        "users::alice, users::*",
        "oauth2_access_token:9f86d081, oauth2_access_token:*",
        "i18n:zh, i18n:*",
        "session:c9f0f895fb98ab91:attributes, session:*",
        "{order:17}:lines, {order:*",
        "login_user_17, login_user_*",
        "sku-17:stock, sku-*",
        "product17, product*",
        "c9f0f895-fb98-4b91-a9f0-f895fb98ab91, Other keys",
        "17, Other keys",
        "'', Other keys",
    })
    void namesThePrefix(String key, String title) {
        add(key, HOUR);

        assertThat(sections().get(1).title()).isEqualTo(title);
    }

    @Test
    void looksThroughJavaSerialization() {
        add("\254\355\0\5t\0\11product:1", HOUR);

        assertThat(sections().get(1).title()).isEqualTo("product:*");
    }

    @Test
    void foldsNamesInTheMiddleOfKeys() {
        for (int i = 0; i < 5000; i++) {
            add("app:user:" + word(i) + ":cart", HOUR);
            add("app:order:" + i, HOUR + i * 1000L);
        }

        assertThat(sections())
                .extracting(
                        AuditReport.Section::title,
                        AuditReport.Section::keys,
                        section -> section.cliffs().size())
                .containsExactlyInAnyOrder(
                        tuple("All keys", 10_000L, 0), tuple("app:user:*", 5000L, 1), tuple("app:order:*", 5000L, 0));
    }

    @Test
    void keepsTheLargestOfEndlessPrefixesAndLosesNoKey() {
        for (int i = 0; i < 5000; i++) {
            add(word(i) + ":cart", HOUR);
            add("order:" + i, 2 * HOUR);
        }
        List<AuditReport.Section> sections = sections();

        assertThat(sections)
                .extracting(AuditReport.Section::title, AuditReport.Section::keys)
                .containsExactly(tuple("All keys", 10_000L), tuple("Other keys", 5000L), tuple("order:*", 5000L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "app:"})
    void theLargestKeepTheirNamesAmongEndlessPrefixes(String common) {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 150_000; i++) {
            add(common + word(i) + ":cart", HOUR + random.nextLong(24 * HOUR));
            if (i % 5 == 0) {
                add(common + "shop" + word(i / 5 % 20) + ":" + i, HOUR / 2);
            }
        }
        List<AuditReport.Section> sections = sections();

        assertThat(sections).hasSize(22);
        assertThat(sections)
                .filteredOn(section -> !section.cliffs().isEmpty())
                .hasSize(20)
                .allSatisfy(shop -> {
                    assertThat(shop.title()).startsWith(common + "shop");
                    assertThat(shop.counts()).startsWith("1,500 keys");
                });
    }

    /** As in a cluster, where one node holds all the keys of a hash tag and is read last. */
    @Test
    void aLargePrefixThatComesLateAndThinlyGetsItsName() {
        for (int i = 0; i < 90_000; i++) {
            add(word(i % 300) + ":" + i, HOUR + i * 100L);
        }
        for (int i = 0; i < 120_000; i++) {
            add(i % 40 == 0 ? "late:" + i : "item:" + i, i % 40 == 0 ? HOUR / 2 : HOUR + i * 100L);
        }
        List<AuditReport.Section> sections = sections();

        assertThat(sections).hasSizeLessThanOrEqualTo(KeyCensus.MAX_PREFIXES + 2);
        assertThat(sections.stream()
                        .skip(1)
                        .mapToLong(AuditReport.Section::keys)
                        .sum())
                .isEqualTo(210_000);
        assertThat(sections)
                .filteredOn(section -> !section.cliffs().isEmpty())
                .singleElement()
                .satisfies(late -> {
                    assertThat(late.title()).isEqualTo("late:*");
                    assertThat(late.counts()).startsWith("At least 2,");
                });
    }

    @Test
    void aNamedCliffHidesNoWallOfOtherPrefixes() {
        for (int i = 0; i < 60_000; i++) {
            add(i < 2000 ? "spike:" + i : word(i % 10) + ":" + i, i < 2000 ? HOUR + 5000 : HOUR + i / 2);
        }

        assertThat(sections())
                .filteredOn(section -> !section.cliffs().isEmpty())
                .extracting(AuditReport.Section::title)
                .containsExactly("All keys", "spike:*");
    }

    @Test
    void smallPrefixesMakeACliffTogether() {
        for (int i = 0; i < 2000; i++) {
            add(word(i % 10) + ":" + i, HOUR);
        }

        assertThat(sections())
                .filteredOn(section -> !section.cliffs().isEmpty())
                .extracting(AuditReport.Section::title)
                .containsExactly("All keys");
    }

    @Test
    void aCliffOutlivesTheThinningOfYearsOfSeconds() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 400_000; i++) {
            add("item:" + i, i % 200 == 0 ? 900 * HOUR : random.nextLong(20_000 * HOUR));
        }
        add("item:0", Long.MAX_VALUE);
        AuditReport.Section items = sections().get(1);

        assertThat(census.secondsKept()).isLessThan(KeyCensus.MAX_SECONDS + 2 * KeyCensus.KEYS_BETWEEN_CHECKS);
        assertThat(items.undercount()).isPositive();
        assertThat(items.cliffs()).singleElement().extracting(Cliff::keys).isEqualTo(2000 - items.undercount());
        assertThat(items.chart().columns().subList(0, ExpiryChart.COLUMNS / 2)).allMatch(column -> column.peak() > 0);
    }
}
