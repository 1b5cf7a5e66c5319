package dev.cachelint.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsTest {
    private static final String FOUND = "FixedTtl@4";

    private Path root;
    private Path wrapper;
    private Path caller;
    private Editor editor;

    /** With no build file, so the editor's folder is the root. */
    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        root = folder.resolve("my shop");
        wrapper = Shop.source(root, "Store", Shop.WRAPPER);
        caller = Shop.source(root, "Prices", Shop.CALLER);
        editor = new Editor(root, new ClientCapabilities());
    }

    @AfterEach
    void stop() throws IOException {
        editor.close();
    }

    @Test
    void followsTheUnsavedTextAndReturnsToTheDiskOnClose() throws IOException {
        editor.open(caller);
        Diagnostic mark = editor.diagnostics(caller).get(0);

        assertThat(mark.getRange()).isEqualTo(new Range(new Position(4, 14), new Position(4, 45)));
        assertThat(mark.getSeverity()).isEqualTo(DiagnosticSeverity.Error);
        assertThat(mark.getMessage().getLeft()).contains("price:*", "Ttl");
        assertThat(mark.getRelatedInformation())
                .anyMatch(step -> step.getLocation().getUri().equals(Editor.uri(wrapper)));

        editor.type(caller, Shop.CALLER.replace("price:", "captcha:"));
        assertThat(editor.marks(caller)).isEmpty();
        editor.close(caller);
        assertThat(editor.marks(caller)).containsExactly(FOUND);
    }

    @Test
    void aChangeOfAWrapperReachesCallersThatAreNotOpen() throws IOException {
        editor.open(wrapper);
        assertThat(editor.marks(caller)).containsExactly(FOUND);

        editor.type(
                wrapper, Shop.WRAPPER.replace("key, seconds,", "key, seconds + new java.util.Random().nextInt(900),"));
        assertThat(editor.marks(caller)).isEmpty();
        editor.type(wrapper, Shop.WRAPPER);
        assertThat(editor.marks(caller)).containsExactly(FOUND);
    }

    @Test
    void aHalfTypedLineInAWrapperDisturbsNobody() throws IOException {
        editor.open(wrapper);
        editor.published.clear();
        String line = "if (key.equals(\"a\\\"\")) { /* b */ value = value.trim(); }";
        for (int typed = 1; typed <= line.length(); typed++) {
            editor.type(wrapper, Shop.WRAPPER.replace("jedis.setex", line.substring(0, typed) + "\n;jedis.setex"));
            assertThat(editor.marks(wrapper)).isEmpty();
            assertThat(editor.marks(caller)).as(line.substring(0, typed)).containsExactly(FOUND);
        }

        // Only the line of the client call, which the caller's finding points to, has moved.
        assertThat(editor.published)
                .filteredOn(file -> file.getUri().equals(Editor.uri(caller)))
                .hasSize(1);
    }

    @Test
    void findingsMoveWithHalfTypedTextAndOfferNoEdit() throws IOException {
        editor.open(caller);

        editor.type(caller, Shop.CALLER.replace("class Prices {", "class Prices {\n int f(\n"));
        assertThat(editor.marks(caller)).containsExactly("FixedTtl@6");
        assertThat(editor.actions(caller, 4)).isEmpty();
        editor.type(caller, Shop.CALLER + "class {");
        assertThat(editor.marks(caller)).containsExactly(FOUND);
        editor.type(caller, Shop.CALLER.replace("3600", "36 +"));
        assertThat(editor.marks(caller)).isEmpty();
        editor.saved(caller);
        assertThat(editor.marks(caller)).containsExactly("Information@4");
    }

    @Test
    void honoursSettingsAndTheBaselineAsTheyChange() throws IOException {
        editor.open(caller);
        Path settings = Files.writeString(root.resolve("cache-lint.properties"), "rule.FixedTtl = warning");
        editor.noticed(settings);
        assertThat(editor.diagnostics(caller))
                .extracting(Diagnostic::getSeverity)
                .containsExactly(DiagnosticSeverity.Warning);

        PrintWriter unread = new PrintWriter(new StringWriter());
        assertThat(Main.run(unread, unread, "baseline", root.toString())).isZero();
        editor.saved(caller);
        assertThat(editor.marks(caller)).isEmpty();
        editor.type(caller, Shop.CALLER.replace("3600);", "3600);\nstore.put(\"stock:\" + id, price, 60);"));
        assertThat(editor.marks(caller)).containsExactly("FixedTtl@5");
    }

    @Test
    void saysOnceThatSettingsAreWrongAndRecoversWithTheUnsavedText() throws IOException {
        Path settings = Files.writeString(root.resolve("cache-lint.properties"), "exlude = a");
        editor.open(caller);
        editor.type(caller, "\n" + Shop.CALLER);
        editor.noticed(caller);
        assertThat(editor.messages).singleElement().asString().contains("did you mean 'exclude'?");

        editor.noticed(Files.writeString(settings, ""));
        assertThat(editor.marks(caller)).containsExactly("FixedTtl@5");
    }

    @Test
    void followsFilesThatChangeGoAndComeOnDisk() throws IOException {
        editor.open(wrapper);

        editor.noticed(Files.writeString(caller, "\n" + Shop.CALLER));
        assertThat(editor.marks(caller)).containsExactly("FixedTtl@5");
        Files.delete(caller);
        editor.noticed(caller);
        assertThat(editor.marks(caller)).isEmpty();
        editor.noticed(Files.writeString(caller, Shop.CALLER));
        assertThat(editor.marks(caller)).containsExactly(FOUND);
    }

    @Test
    void checksANewFileAndSkipsWhatTheCommandLineSkips() {
        Path unsaved = caller.resolveSibling("Stock.java");
        Path test = root.resolve("src/test/java/shop/Stock.java");
        String text = Shop.CALLER.replace("Prices", "Stock");
        editor.open(Editor.uri(test), text);
        editor.open("git:" + caller.toUri().getRawPath(), text);
        editor.open(Editor.uri(unsaved), text);

        assertThat(editor.marks(unsaved)).containsExactly(FOUND);
        assertThat(editor.marks(test)).isEmpty();
        editor.close(unsaved);
        assertThat(editor.marks(unsaved)).isEmpty();
    }

    @Test
    void aFileIsOneFileUnderAnyName() throws IOException {
        Path link = Files.createSymbolicLink(root.resolve("link"), caller.getParent())
                .resolve("Prices.java");
        editor.open(wrapper);
        editor.open(link);

        assertThat(editor.marks(link)).containsExactly(FOUND);
        assertThat(editor.marks(caller)).isEmpty();
    }

    @Test
    void aHiddenCopyCountsOnlyWhileItIsOpen() throws IOException {
        Path copy = Files.writeString(
                Files.createDirectory(root.resolve(".history")).resolve("Prices.java"), Shop.CALLER);
        editor.open(copy);
        assertThat(editor.marks(copy)).containsExactly(FOUND);

        editor.close(copy);
        assertThat(editor.marks(copy)).isEmpty();
    }

    @Test
    void anOuterProjectDoesNotOverruleTheUnsavedTextOfAnInnerOne() throws IOException {
        Path example = root.resolve("example");
        Path dice = Shop.source(example, "Dice", "class Dice { Object random = new java.util.Random(42); }");
        Files.writeString(example.resolve("pom.xml"), "<project/>");
        editor.open(dice);
        editor.open(caller);
        assertThat(editor.marks(dice)).containsExactly("SeededRandom@0");

        editor.type(dice, "class Dice {}");
        assertThat(editor.marks(dice)).isEmpty();
    }

    @Test
    void aRequestThatFollowsABurstOfEditsSeesTheLastText() throws IOException {
        editor.open(caller);
        for (int lines = 1; lines <= 30; lines++) {
            editor.startTyping(caller, "\n".repeat(lines) + Shop.CALLER);
        }

        assertThat(editor.hover(Editor.uri(caller), new Position(34, 15))).isNotNull();
        assertThat(editor.marks(caller)).containsExactly("FixedTtl@34");
    }

    @Test
    void aFileThatNeverMatteredCountsOnceItDoes() throws IOException {
        String idle = "package shop;\nclass Stock {\n void keep(long id, String json) {} }";
        Path stock = Shop.source(root, "Stock", idle);
        editor.open(stock);
        editor.open(caller);

        editor.type(stock, idle.replace("{} }", "{ id++; } }"));
        assertThat(editor.marks(caller)).containsExactly(FOUND);
        assertThat(editor.actions(caller, 4)).isNotEmpty();
        editor.type(stock, idle.replace("{} }", "{ new Store().put(\"stock:\" + id, json, 60); } }"));
        assertThat(editor.marks(stock)).containsExactly("FixedTtl@2");
    }

    @Test
    void hoverGivesTheVerdictAndExplainsTheRule() throws IOException {
        editor.open(caller);

        assertThat(editor.hover(Editor.uri(caller), new Position(4, 15))
                        .getContents()
                        .getRight()
                        .getValue())
                .containsSubsequence("price:* gets 1 hour", "Verdict:", "FixedTtl", "Why");
        assertThat(editor.hover(Editor.uri(caller), new Position(3, 15))).isNull();
    }

    @Test
    void anIgnoredFileCountsWhileItIsOpenOrOnceItIsNoLongerIgnored() throws Exception {
        assertThat(new ProcessBuilder("git", "init", "-q")
                        .directory(root.toFile())
                        .start()
                        .waitFor())
                .isZero();
        Path ignore = Files.writeString(root.resolve(".gitignore"), "Prices.java\n");
        editor.open(wrapper);
        assertThat(editor.marks(caller)).isEmpty();

        editor.open(caller);
        assertThat(editor.marks(caller)).containsExactly(FOUND);
        editor.close(caller);
        assertThat(editor.marks(caller)).isEmpty();

        editor.noticed(Files.writeString(ignore, ""));
        assertThat(editor.marks(caller)).containsExactly(FOUND);
    }

    @Test
    void aReportedChangeCountsThoughTheFileKeepsItsSizeAndTime() throws IOException {
        editor.open(wrapper);
        FileTime modified = Files.getLastModifiedTime(caller);

        Files.writeString(caller, Shop.CALLER.replace("price:", "token:"));
        editor.noticed(Files.setLastModifiedTime(caller, modified));

        assertThat(editor.marks(caller)).isEmpty();
    }
}
