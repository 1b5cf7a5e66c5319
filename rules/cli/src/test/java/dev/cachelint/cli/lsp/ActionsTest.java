package dev.cachelint.cli.lsp;

import static dev.cachelint.cli.lsp.Editor.applied;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionsTest {
    @TempDir
    Path root;

    @BeforeEach
    void addTheRuntime() throws IOException {
        Files.writeString(root.resolve("pom.xml"), Shop.HAS_RUNTIME);
    }

    private static ClientCapabilities modern() {
        return new MessageJsonHandler(Map.of()).getGson().fromJson("""
                {"workspace": {"workspaceEdit": {"documentChanges": true},
                               "didChangeWatchedFiles": {"dynamicRegistration": true}},
                 "textDocument": {"codeAction": {"dataSupport": true, "resolveSupport": {"properties": ["edit"]}}}}
                """, ClientCapabilities.class);
    }

    private static CodeAction titled(String start, List<CodeAction> actions) {
        return actions.stream()
                .filter(action -> action.getTitle().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void fixesAndSuppressesInTheFilesOwnLineEndings(String ending) throws IOException {
        String text = "\uFEFF" + Shop.PRODUCTS.replace("\n", ending);
        String fixed = "\uFEFF" + Shop.PRODUCTS_FIXED.replace("\n", ending);
        Path file = Shop.source(root, "Products", text);
        try (Editor editor = new Editor(root, new ClientCapabilities())) {
            editor.open(file);
            List<CodeAction> actions = editor.actions(file, Shop.PRODUCTS_LINE);
            String suppressed = applied(titled("Suppress FixedTtl", actions), text);

            assertThat(actions.get(0).getIsPreferred()).isTrue();
            assertThat(applied(actions.get(0), text)).isEqualTo(fixed);
            assertThat(applied(titled("Apply all safe", actions), text)).isEqualTo(fixed);
            assertThat(suppressed)
                    .isEqualTo(text.replace(
                            "redis.opsForValue().set",
                            "// cache-lint:ignore FixedTtl" + ending + " ".repeat(12) + "redis.opsForValue().set"));
            for (String mended : List.of(fixed, suppressed)) {
                editor.type(file, mended);
                assertThat(editor.marks(file)).isEmpty();
            }
        }
    }

    @Test
    void aConfigurationFileIsCheckedAsItIsTypedAndCanSuppress() throws IOException {
        Shop.source(root, "Books", """
            import org.springframework.cache.annotation.*;
            @EnableCaching class Books { @Cacheable("book") String find(long id) { return rows.find(id); } }
            """);
        Path file = Files.createDirectories(root.resolve("src/main/resources")).resolve("application.yml");
        Files.writeString(file, "");
        String text = "spring.cache.redis:\n  time-to-live: 10m\n";
        try (Editor editor = new Editor(root, new ClientCapabilities())) {
            editor.open(file);
            editor.type(file, text);
            assertThat(editor.marks(file)).singleElement().asString().contains("FixedTtl");

            String suppressed = applied(titled("Suppress FixedTtl", editor.actions(file, 1)), text);
            assertThat(suppressed).contains(":\n  # cache-lint:ignore FixedTtl\n  time");
            editor.type(file, suppressed);
            assertThat(editor.marks(file)).isEmpty();
        }
    }

    @Test
    void fixAllWorksOnTheUnsavedTextAndLeavesWhatNeedsReview() throws IOException {
        String seeded = "\nclass Dice { java.util.Random random = new java.util.Random(42); }\n";
        Path file = Shop.source(root, "Products", "");
        try (Editor editor = new Editor(root, modern())) {
            editor.open(file);
            editor.type(file, Shop.PRODUCTS + seeded);
            List<CodeAction> actions = editor.actions(file, Shop.PRODUCTS_LINE, "source.fixAll");
            assertThat(actions).singleElement().extracting(CodeAction::getEdit).isNull();
            CodeAction all = Editor.await(editor.server.getTextDocumentService().resolveCodeAction(actions.get(0)));

            assertThat(applied(all, Shop.PRODUCTS + seeded)).isEqualTo(Shop.PRODUCTS_FIXED + seeded);
            assertThat(all.getEdit()
                            .getDocumentChanges()
                            .get(0)
                            .getLeft()
                            .getTextDocument()
                            .getVersion())
                    .isEqualTo(2);
            CodeAction review = editor.actions(file, 17, "quickfix").get(0);
            assertThat(review.getTitle()).contains("(review: ");
            assertThat(review.getIsPreferred()).isFalse();
            assertThat(file).isEmptyFile();
            assertThat(editor.registrations)
                    .extracting(Registration::getMethod)
                    .containsExactly("workspace/didChangeWatchedFiles");
        }
    }

    @Test
    void withoutTheRuntimeBothWaysAreOffered() throws IOException {
        Path pom = Files.writeString(root.resolve("pom.xml"), "<project>\n</project>\n");
        Path file = Shop.source(root, "Products", Shop.PRODUCTS);
        try (Editor editor = new Editor(root, new ClientCapabilities())) {
            editor.open(file);
            List<CodeAction> actions = editor.actions(file, Shop.PRODUCTS_LINE, "quickfix");

            assertThat(applied(actions.get(0), Shop.PRODUCTS))
                    .contains("jittered(")
                    .doesNotContain("cachelint");
            assertThat(actions.get(1).getTitle()).endsWith("and add the runtime library to pom.xml");
            assertThat(actions.get(1).getEdit().getChanges().remove(pom.toUri().toString()))
                    .singleElement()
                    .satisfies(edit -> assertThat(edit.getNewText()).contains("cache-lint-runtime"));
            assertThat(applied(actions.get(1), Shop.PRODUCTS)).isEqualTo(Shop.PRODUCTS_FIXED);
        }
    }

    @Test
    void theRuntimeIsAddedToTheUnsavedTextOfAnOpenPom() throws IOException {
        Path pom = Files.writeString(root.resolve("pom.xml"), "<project>\n</project>\n");
        Path file = Shop.source(root, "Products", Shop.PRODUCTS);
        try (Editor editor = new Editor(root, modern())) {
            editor.open(file);
            editor.open(pom);
            editor.startTyping(pom, "<project>\n  <name>\n    Shop\n  </name>\n</project>\n");
            TextDocumentEdit unsaved = buildFileEdit(editor, file);
            editor.close(pom);
            TextDocumentEdit onDisk = buildFileEdit(editor, file);

            assertThat(unsaved.getEdits().get(0).getLeft().getRange().getStart())
                    .isEqualTo(new Position(4, 0));
            assertThat(unsaved.getTextDocument().getVersion()).isNotNull();
            assertThat(onDisk.getEdits().get(0).getLeft().getRange().getStart()).isEqualTo(new Position(1, 0));
            assertThat(onDisk.getTextDocument().getVersion()).isNull();
        }
    }

    private static TextDocumentEdit buildFileEdit(Editor editor, Path file) {
        CodeAction withRuntime =
                editor.actions(file, Shop.PRODUCTS_LINE, "quickfix").get(1);
        return withRuntime.getEdit().getDocumentChanges().get(1).getLeft();
    }

    @Test
    void workingOutAllSafeFixesChangesNoLaterAnswer() throws IOException {
        Files.writeString(root.resolve("pom.xml"), "<project>\n</project>\n");
        Path file = Shop.source(root, "Products", Shop.PRODUCTS);
        try (Editor editor = new Editor(root, new ClientCapabilities())) {
            editor.open(file);
            Position onTtl = editor.diagnostics(file).get(0).getRange().getStart();

            assertThat(editor.actions(file, 0, "source.fixAll")).hasSize(1);

            assertThat(editor.hover(file.toUri().toString(), onTtl)
                            .getContents()
                            .getRight()
                            .getValue())
                    .contains("proven cache");
            assertThat(editor.actions(file, Shop.PRODUCTS_LINE, "quickfix")
                            .get(1)
                            .getTitle())
                    .endsWith("and add the runtime library to pom.xml");
        }
    }

    @Test
    void aSuppressionNeverLandsInATextBlock() throws IOException {
        String statement =
                "        Object both = java.util.List.of(\"\"\"\n  text\n  \"\"\", new java.util.Random(42));\n";
        String text = "class Dice {\n    void roll() {\n" + statement + "    }\n}\n";
        Path file = Shop.source(root, "Dice", text);
        try (Editor editor = new Editor(root, modern())) {
            editor.open(file);
            String suppressed = applied(titled("Suppress", editor.actions(file, 4)), text);
            editor.type(file, suppressed);

            assertThat(suppressed).contains("        // cache-lint:ignore SeededRandom\n" + statement);
            assertThat(editor.marks(file)).isEmpty();
        }
    }
}
