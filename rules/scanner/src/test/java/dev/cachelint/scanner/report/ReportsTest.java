package dev.cachelint.scanner.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Planted;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ReportsTest {
    private static final Path BASE = Path.of("project").toAbsolutePath();
    private static final String SOURCE =
            "package a;\r\n\r\nclass A {\r\n\tvoid f() { /* 商品 */ put(\"<b>\", 60); }\r\n}\r\n";

    private static Report report(String name, String message) {
        JavaSource file = JavaSource.of(BASE.resolve(name), SOURCE);
        Location call = Planted.at(file, "put(\"<b>\", 60)");
        Fix fix = new Fix(
                "Add jitter",
                List.of(),
                List.of(new Fix.Edit(Planted.at(file, "60").span(), "Ttl.next()")),
                List.of("dev.cachelint.runtime.Ttl"),
                false);
        Finding finding = new Finding(
                RuleId.FIXED_TTL,
                call,
                "A.f",
                message,
                "Use Ttl.",
                List.of(new Finding.Related(Planted.at(file, "class A"), "the wrapper")),
                () -> Optional.of(fix));
        return new Report(
                List.of(new Diagnostic(finding, Level.WARNING, "identity", BASE.resolve("shop"))),
                Collections.nCopies(
                        3,
                        new Diagnostic(
                                new Finding(
                                        RuleId.UNSAFE_UNLOCK, call, "A.g", "old debt", "", List.of(), Optional::empty),
                                Level.ERROR,
                                "old",
                                BASE.resolve("<i>"))),
                List.of(new Notice(Notice.Kind.UNREADABLE, BASE.resolve("B.java"), 2, 5, "cannot be parsed")),
                () -> List.of(
                        ttl(call, "<b>:*", 3_600_000, 0),
                        ttl(call, "user:*", 3_600_000, 0),
                        ttl(call, "cart:*", 2_880_000, 720_000)),
                new Report.Counts(2, 1, 0),
                FailOn.ERROR);
    }

    private static TtlEntry ttl(Location at, String key, long millis, long spread) {
        return new TtlEntry(
                at,
                key,
                OptionalLong.of(millis),
                OptionalLong.of(spread),
                Verdict.of(Verdict.Kind.PROVEN_CACHE, at, "a <b>reader</b> loads it"),
                spread == 0 ? TtlEntry.Spread.FIXED : TtlEntry.Spread.JITTERED,
                List.of(at));
    }

    @Test
    void textShowsPlaceSourceAndRemedy() {
        assertThat(Format.TEXT.render(report("src/A.java", "All keys get 60 s."), BASE))
                .isEqualTo("""
                src/A.java:4:22: warning FixedTtl: All keys get 60 s.
                  4 | void f() { /* 商品 */ put("<b>", 60); }
                    |                       ^^^^^^^^^^^^^^
                  see: src/A.java:3:1: the wrapper
                  remedy: Use Ttl.
                  fix: Add jitter (safe)

                B.java:2:5: error: cannot be parsed

                Checked 2 files: 0 errors, 1 warning (3 in the baseline, 1 test, generated or excluded file skipped). \
                The check is incomplete: 1 file could not be read in full.
                To make warnings fail too, use --fail-on warning.
                """);
    }

    @Test
    void onlyColourReachesTheTerminalAsControls() {
        Report report = report("a\033[2J.java", "key \033[2J");

        assertThat(Format.TEXT.render(report, BASE)).doesNotContain("\033");
        assertThat(new TextReport(BASE, true).render(report))
                .contains("\033[1;33mwarning")
                .doesNotContain("\033[2J");
    }

    @Test
    void gitHubCommandsStayOnOneLine() {
        assertThat(Format.GITHUB
                        .render(report("a,b:c.java", "100%\n::error::x"), BASE)
                        .lines()
                        .limit(2))
                .containsExactly(
                        "::warning file=a%2Cb%3Ac.java,line=4,endLine=4,col=22,endColumn=35,title=FixedTtl::a,b:c.java:4:22: FixedTtl: 100%25%0A::error::x%0AUse Ttl.%0Aa,b:c.java:3:1: the wrapper",
                        "::error file=B.java,line=2,title=cache-lint::B.java:2:5: cannot be parsed");
    }

    @Test
    void sarifFollowsTheSchema() throws IOException {
        try (InputStream definition = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            var schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                    .getSchema(definition);

            assertThat(schema.validate(Format.SARIF.render(report("a b/c#d.java", "seen"), BASE), InputFormat.JSON))
                    .isEmpty();
            assertThat(schema.validate(Format.SARIF.render(Report.EMPTY, BASE), InputFormat.JSON))
                    .isEmpty();
            assertThat(schema.validate("{\"runs\": [{}]}", InputFormat.JSON)).isNotEmpty();
        }
    }

    @Test
    void sarifCarriesPlacesHelpAndFingerprints() {
        JsonObject run = JsonParser.parseString(Format.SARIF.render(report("a b/c#d.java", "{0} [x](1)"), BASE))
                .getAsJsonObject()
                .getAsJsonArray("runs")
                .get(0)
                .getAsJsonObject();
        JsonObject result = run.getAsJsonArray("results").get(0).getAsJsonObject();

        assertThat(result.get("locations").toString())
                .contains(
                        "\"uri\":\"a%20b/c%23d.java\"",
                        "\"startLine\":4,\"startColumn\":22,\"endLine\":4,\"endColumn\":36");
        assertThat(result.getAsJsonObject("message").get("text").getAsString()).startsWith("{{0}} \\[x\\](1)");
        assertThat(result.get("relatedLocations").toString()).contains("the wrapper");
        // Code scanning services keep this value, so it must not change.
        assertThat(result.get("partialFingerprints").toString())
                .isEqualTo("{\"cacheLint/v1\":\"689f6a627384c7dcb2dcc1487e540223\"}");
        assertThat(run.get("tool").toString()).contains("## Fix safety");
        assertThat(run.get("invocations").toString()).contains("\"executionSuccessful\":false", "cannot be parsed");
    }

    @Test
    void htmlKeepsUsersTextAsText() {
        assertThat(Format.HTML.render(report("<img src=x>.java", "<script>?</script>"), BASE))
                .doesNotContain("<img", "<script", "<b>:*", "\"<b>\"", "http:", "https:")
                .contains(
                        "&lt;img src=x&gt;.java:4:22",
                        "&lt;script&gt;?&lt;/script&gt;",
                        "<del>60</del><ins>Ttl.next()</ins>");
    }

    @Test
    void aFailingRunNamesTheWaysOut() {
        Report report = report("A.java", "seen");

        assertThat(Format.TEXT.render(report.failingOn(FailOn.WARNING), BASE))
                .contains("run cache-lint fix.", "run cache-lint baseline.");
        assertThat(Format.TEXT.render(report, BASE)).doesNotContain("cache-lint fix");
    }

    @Test
    void htmlOpensWithTotalsAndShowsTheDebt() {
        String page = Format.HTML.render(report("A.java", "seen"), BASE);

        assertThat(page)
                .containsSubsequence(
                        "<td>UnsafeUnlock<td>0<td>0<td>3<td>3\n",
                        "<td>FixedTtl<td>0<td>1<td>0<td>1\n",
                        "<td>All<td>0<td>1<td>3<td>4\n",
                        "<td>&lt;i&gt;<td>0<td>0<td>3<td>3\n",
                        "<td>shop<td>0<td>1<td>0<td>1\n",
                        "<td>By hand<td>0<td>0<td>3<td>3\n",
                        "<td>Safe fix<td>0<td>1<td>0<td>1\n",
                        ">New findings</h2>",
                        "seen",
                        ">In the baseline</h2>",
                        "old debt");
    }

    @Test
    void jsonHasTheFindingsAndTheInventory() {
        JsonObject json = JsonParser.parseString(Format.JSON.render(report("src/A.java", "\"商品\"\n"), BASE))
                .getAsJsonObject();

        assertThat(json.get("complete").getAsBoolean()).isFalse();
        assertThat(json.get("findings")).isEqualTo(JsonParser.parseString("""
                [{path: 'src/A.java', line: 4, column: 22, endLine: 4, endColumn: 36, module: shop, member: 'A.f',
                  rule: FixedTtl, level: warning, message: '"商品"\\n', remedy: 'Use Ttl.',
                  related: [{path: 'src/A.java', line: 3, column: 1, endLine: 3, endColumn: 8, note: 'the wrapper'}],
                  fix: {title: 'Add jitter', safe: true, reviewReasons: []}}]"""));
        assertThat(json.getAsJsonArray("baselined"))
                .hasSize(3)
                .allMatch(debt -> debt.getAsJsonObject().get("fix").isJsonNull());
        assertThat(json.getAsJsonArray("inventory").get(2)).isEqualTo(JsonParser.parseString("""
                {path: 'src/A.java', line: 4, column: 22, endLine: 4, endColumn: 36, key: 'cart:*', millis: 2880000,
                 spreadMillis: 720000, verdict: proven-cache, doubts: [], spread: jittered,
                 reasons: [{path: "src/A.java", line: 4, column: 22, endLine: 4, endColumn: 36, note: "a <b>reader</b> loads it"}]}"""));
    }

    @Test
    void htmlChartPutsEqualLengthsInOneRow() {
        assertThat(Format.HTML
                        .render(report("A.java", "seen"), BASE)
                        .lines()
                        .filter(line -> line.contains("scope=\"row\"")))
                .satisfiesExactly(
                        row -> assertThat(row).contains(">48 min to 1 h<", "class=\"spread\""),
                        row -> assertThat(row).contains(">1 h<", "&lt;b&gt;:*</code>", "user:*</code>"));
    }
}
