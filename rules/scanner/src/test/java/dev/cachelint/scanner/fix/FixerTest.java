package dev.cachelint.scanner.fix;

import static dev.cachelint.scanner.fix.Shop.FIXED;
import static dev.cachelint.scanner.fix.Shop.SOURCE;
import static dev.cachelint.scanner.fix.Shop.WRITE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.report.Format;
import dev.cachelint.scanner.report.Hints;
import dev.cachelint.scanner.syntax.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixerTest {
    private static final String SPLIT = SOURCE.replace(
            WRITE,
            "jedis.set(\"product:\" + id, rows.selectById(id));\n            jedis.expire(\"product:\" + id, 3600L);");

    @TempDir
    Path root;

    private Shop shop;

    @BeforeEach
    void haveTheRuntime() throws IOException {
        shop = new Shop(root).settings("dependencies = runtime");
    }

    private List<String> summary(FixOutcome outcome) {
        return new FixSummary(outcome, root, false, Hints.COMMAND_LINE).lines();
    }

    @Test
    void fixesThatOverlapAreMadeInTurn() throws IOException {
        Path file = shop.write("Products.java", SPLIT);

        FixOutcome outcome = Fixer.SAFE.apply(shop.open());

        assertThat(file).hasContent(FIXED);
        assertThat(outcome.applied())
                .extracting(FixOutcome.Applied::rule)
                .containsExactlyInAnyOrder(RuleId.FIXED_TTL, RuleId.NON_ATOMIC_EXPIRE);
        assertThat(summary(outcome)).last().isEqualTo("Applied 2 fixes in 1 file; 0 skipped; 0 findings with no fix.");
        assertThat(outcome.report().diagnostics()).isEmpty();
    }

    @Test
    void linesAreThoseOfTheFileOnDisk() throws IOException {
        shop.write(
                "Products.java",
                SOURCE.replace("    Rows rows;", "    Rows rows; Object r = new java.util.Random(1);"));

        FixOutcome dry = Fixer.SAFE.dryRun(shop.open());
        FixOutcome real = Fixer.SAFE.apply(shop.open());

        assertThat(List.of(dry.skipped().get(0).line(), dry.applied().get(0).line()))
                .containsExactly(9, 13);
        assertThat(List.of(real.skipped().get(0).line(), real.applied().get(0).line()))
                .containsExactly(11, 15);
    }

    @Test
    void withoutTheRuntimeTheJdkSpreadsATtl() throws IOException {
        shop.settings("");
        Path file = shop.write("Products.java", SOURCE);

        Fixer.SAFE.apply(shop.open());

        assertThat(file).content().contains("id, jittered(3600L), rows").endsWith("""
                    }

                    /** Up to a fifth shorter, so that entries written together do not expire together. */
                    private static long jittered(long ttl) {
                        return ttl > 0 ? ttl - ThreadLocalRandom.current().nextLong(ttl / 5 + 1) : ttl;
                    }
                }
                """);
        assertThat(shop.open().check().diagnostics()).isEmpty();
    }

    @Test
    void aFixThatCannotCompileWithoutTheRuntimeWaitsForIt() throws IOException {
        shop.settings("");
        shop.write("catalog/pom.xml", "<project/>");
        String source = """
                class Visits {
                    org.springframework.data.redis.core.StringRedisTemplate redis;

                    void count(String user) {
                        redis.opsForValue().increment("rate:" + user);
                        redis.expire("rate:" + user, java.time.Duration.ofMinutes(1));
                    }
                }
                """;
        Path file = shop.write("catalog/Visits.java", source);

        assertThat(summary(new Fixer(true, false).apply(shop.open())))
                .contains(
                        "catalog/Visits.java:6: skipped NonAtomicExpire: the module is not known to have the runtime library",
                        "Some fixes call the runtime library. Add --add-dependency to declare it in catalog/pom.xml.");
        assertThat(file).hasContent(source);
    }

    @Test
    void aSuppressedFindingIsNotFixedEvenByWayOfAnother() throws IOException {
        String source = SPLIT.replace("3600L);", "3600L); // cache-lint:ignore FixedTtl agreed with the supplier");
        Path file = shop.write("Products.java", source);

        FixOutcome outcome = new Fixer(true, true).apply(shop.open());

        assertThat(file).hasContent(source);
        assertThat(outcome.skipped())
                .extracting(FixOutcome.Skipped::reason)
                .containsExactly("it would rewrite code whose FixedTtl is suppressed");
    }

    @Test
    void baselinedFindingsAreFixedOnRequest() throws IOException {
        Path file = shop.write("Products.java", SOURCE);
        shop.open().project().acceptFindings(List.of(root)).save();

        assertThat(summary(Fixer.SAFE.apply(shop.open())))
                .contains("Add --baselined for the 1 fix of findings in the baseline.");
        assertThat(file).hasContent(SOURCE);

        assertThat(summary(new Fixer(false, true).apply(shop.open()))).contains("The baseline has 1 entry to prune.");
        assertThat(file).hasContent(FIXED);
    }

    @Test
    void aGuessedWrapperIsForReviewAndADeclaredOneIsSafe() throws IOException {
        Path file = shop.write(
                "Products.java",
                SOURCE.replace("redis.clients.jedis.Jedis", "com.acme.RedisUtil")
                        .replace("Jedis jedis", "RedisUtil jedis")
                        .replace("rows.selectById(id)", "rows.selectById(id).toString()"));

        assertThat(Fixer.SAFE.apply(shop.open()).skipped())
                .extracting(FixOutcome.Skipped::reason)
                .containsExactly("the wrapper has no source here, so what it does with the number is a guess");

        shop.settings("""
            dependencies = runtime
            wrapper.get = com.acme.RedisUtil.get(key) -> get
            wrapper.setex = com.acme.RedisUtil.setex(key, seconds, value) -> set
            """);
        Fixer.SAFE.apply(shop.open());
        assertThat(file).content().contains("id, Ttl.atMost(Duration.ofSeconds(3600L)).nextSeconds(), rows");
    }

    @Test
    void onlyTheNamedPathsChange() throws IOException {
        Path named = shop.write("a/Products.java", SOURCE);
        Path other = shop.write("b/Products.java", SOURCE);

        Fixer.SAFE.apply(Target.open(List.of(named), reader -> {}).get(0));

        assertThat(named).hasContent(FIXED);
        assertThat(other).hasContent(SOURCE);
    }

    @Test
    void nothingOutsideTheRootIsWritten(@TempDir Path elsewhere) throws IOException {
        Path real = Files.writeString(elsewhere.resolve("Products.java"), SOURCE);
        Files.createSymbolicLink(root.resolve("shared"), elsewhere);

        assertThat(summary(Fixer.SAFE.apply(shop.open())))
                .contains("shared/Products.java:13: skipped FixedTtl: the file lies outside the project's root");
        assertThat(real).hasContent(SOURCE);
    }

    @Test
    void aLinkStaysALinkAndPermissionsStay() throws IOException {
        Path elsewhere = Files.createDirectory(root.resolve(".store"));
        Path real = Files.writeString(elsewhere.resolve("Products.java"), SOURCE);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwxr-x--x"));
        Path link = Files.createSymbolicLink(root.resolve("Products.java"), real);

        Fixer.SAFE.apply(shop.open());

        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent(FIXED);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rwxr-x--x");
        assertThat(elsewhere.toFile().list()).containsExactly("Products.java");
    }

    @Test
    void aFileThatChangedMeanwhileIsLeftAndTheOthersAreFixed() throws IOException {
        Path edited = shop.write("a/Products.java", SOURCE);
        Path other = shop.write("b/Products.java", SOURCE);
        Target target = shop.open();
        target.check();
        shop.write("a/Products.java", SOURCE + "// new\n");

        FixOutcome outcome = Fixer.SAFE.apply(target);

        assertThat(edited).hasContent(SOURCE + "// new\n");
        assertThat(other).hasContent(FIXED);
        assertThat(outcome.isComplete()).isFalse();
        assertThat(summary(outcome))
                .contains(
                        "a/Products.java:13: skipped FixedTtl: the file has changed since it was read",
                        "Applied 1 fix in 1 file; 1 skipped; 0 findings with no fix.");
    }

    /** The first is no UTF-8; the second is one of two spellings of a character. */
    @ParameterizedTest
    @CsvSource({"UTF-8, \u00e9t\u00e9", "windows-31j, \u0087\u0090"})
    void aFileThatWouldNotEncodeBackIsLeft(String encoding, String octets) throws IOException {
        shop.settings("dependencies = runtime\nencoding = " + encoding);
        byte[] bytes = (SOURCE + "// " + octets + "\n").getBytes(ISO_8859_1);
        Path file = shop.write("Products.java", bytes);

        FixOutcome outcome = Fixer.SAFE.apply(shop.open());

        assertThat(file).hasBinaryContent(bytes);
        assertThat(outcome.applied()).isEmpty();
        assertThat(outcome.skipped())
                .extracting(FixOutcome.Skipped::reason)
                .containsExactly("the file's text does not encode back to the same bytes in " + encoding);
    }

    @Test
    void aReadOnlyFileIsLeft() throws IOException {
        Path file = shop.write("Products.java", SOURCE);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));

        assertThat(Fixer.SAFE.apply(shop.open()).skipped())
                .extracting(FixOutcome.Skipped::reason)
                .containsExactly("the file is read-only");
        assertThat(file).hasContent(SOURCE);
    }

    @Test
    void anEditorsUnsavedTextIsFixedInMemory() throws IOException {
        Path file = shop.write("Products.java", "");
        Project edited = shop.open().project().withText(file, SOURCE);

        assertThat(Fixer.SAFE.changes(new Target(edited, List.of(file))))
                .extracting(FileChange::after)
                .containsExactly(FIXED);
        assertThat(file).isEmptyFile();
    }

    @Test
    void gitTakesOddPathsAndThoseAboveTheCurrentFolder() throws Exception {
        Path spaced = shop.write("my shop/Products.java", SOURCE);
        Path quoted = shop.write("\"old\"/Products.java", SOURCE);

        UnifiedDiff diff = Fixer.SAFE.dryRun(shop.open()).diff(spaced.getParent());
        assertThat(spaced).hasContent(SOURCE);
        shop.gitApply(diff);

        assertThat(diff.folder()).isEqualTo(root.toRealPath());
        assertThat(spaced).hasContent(FIXED);
        assertThat(quoted).hasContent(FIXED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | import dev.cachelint.runtime.Ttl;~import java.time.Duration;~~",
                "/* package a; */ package b; // c~~ | /* package a; */ package b; // c~~import dev.cachelint.runtime.Ttl;~import java.time.Duration;~~",
                "import static a.B.c;~ | import static a.B.c;~~import dev.cachelint.runtime.Ttl;~import java.time.Duration;~",
                "import com.a.B; // kept~import org.c.D;~ | import com.a.B; // kept~import dev.cachelint.runtime.Ttl;~import java.time.Duration;~import org.c.D;~",
                "import java.time.*;~import dev.cachelint.runtime.Ttl;~ | import java.time.*;~import dev.cachelint.runtime.Ttl;~"
            })
    void importsGoInTheirPlace(String before, String after) throws IOException {
        String body =
                SOURCE.substring(SOURCE.indexOf("class ")).replace("Jedis jedis", "redis.clients.jedis.Jedis jedis");
        Path file = shop.write("Products.java", before.replace('~', '\n') + body);

        Fixer.SAFE.apply(shop.open());

        assertThat(Files.readString(file)).isEqualTo(after.replace('~', '\n') + body.replace(WRITE, Shop.FIXED_WRITE));
    }

    @Test
    void sarifCarriesTheWholeFix() throws IOException {
        String source = SOURCE.replace("    jedis.setex", "    /* 😀 */ jedis.setex");
        shop.write("Products.java", source);

        JsonObject fix = JsonParser.parseString(Format.SARIF.render(shop.open().check(), root))
                .getAsJsonObject()
                .getAsJsonArray("runs")
                .get(0)
                .getAsJsonObject()
                .getAsJsonArray("results")
                .get(0)
                .getAsJsonObject()
                .getAsJsonArray("fixes")
                .get(0)
                .getAsJsonObject();

        List<JsonElement> replacements = new ArrayList<>(fix.getAsJsonArray("artifactChanges")
                .get(0)
                .getAsJsonObject()
                .getAsJsonArray("replacements")
                .asList());
        Collections.reverse(replacements);
        Lines lines = new Lines(source);
        StringBuilder text = new StringBuilder(source);
        for (JsonElement replacement : replacements) {
            JsonObject region = replacement.getAsJsonObject().getAsJsonObject("deletedRegion");
            text.replace(
                    lines.offset(
                            region.get("startLine").getAsInt(),
                            region.get("startColumn").getAsInt()),
                    lines.offset(
                            region.get("endLine").getAsInt(),
                            region.get("endColumn").getAsInt()),
                    replacement
                            .getAsJsonObject()
                            .getAsJsonObject("insertedContent")
                            .get("text")
                            .getAsString());
        }
        assertThat(text).hasToString(FIXED.replace("    jedis.setex", "    /* 😀 */ jedis.setex"));
        assertThat(fix.getAsJsonObject("properties").get("safe").getAsBoolean()).isTrue();
    }
}
