package dev.cachelint.cli.lsp;

import com.github.difflib.DiffUtils;
import dev.cachelint.engine.edit.Patch;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.policy.suppression.Suppression;
import dev.cachelint.engine.policy.suppression.Suppressions;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.fix.FileChange;
import dev.cachelint.scanner.fix.Fixer;
import dev.cachelint.scanner.fix.RuntimeDependency;
import dev.cachelint.scanner.syntax.Defect;
import dev.cachelint.scanner.syntax.Lines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** What can be done about the findings of one file. */
record Actions(CheckedFile file, Abilities abilities, Function<Path, Optional<Document>> openBuildFiles) {
    static final String FIX_ALL = CodeActionKind.SourceFixAll + ".cacheLint";

    List<CodeAction> at(Range range, CodeActionContext context) {
        List<CodeAction> actions = new ArrayList<>();
        List<Diagnostic> here = file.onLines(range);
        if (isWanted(CodeActionKind.QuickFix, context)) {
            here.forEach(found -> fix(found).ifPresent(actions::add));
            here.forEach(found -> fixWithRuntime(found).ifPresent(actions::add));
            here.forEach(found -> suppression(found).ifPresent(actions::add));
        }
        boolean hasSafeFix = file.diagnostics().stream()
                .anyMatch(found -> found.finding().fix().filter(Fix::isSafe).isPresent());
        if (hasSafeFix && isWanted(FIX_ALL, context)) {
            actions.add(fixAll());
        }
        return actions;
    }

    private static boolean isWanted(String kind, CodeActionContext context) {
        List<String> only = context.getOnly();
        return only == null || only.isEmpty() || only.stream().anyMatch(asked -> (kind + ".").startsWith(asked + "."));
    }

    private Optional<CodeAction> fix(Diagnostic found) {
        return found.finding()
                .fix()
                .filter(fix -> !fix.lacksRuntime())
                .flatMap(fix -> offer(fix, "", found).map(action -> {
                    // An editor may apply a preferred fix on one key, without showing its title.
                    action.setIsPreferred(fix.isSafe());
                    return action;
                }));
    }

    /** The fix that calls the runtime library, together with the edit that declares it. */
    private Optional<CodeAction> fixWithRuntime(Diagnostic found) {
        Fix fix = found.finding().fixWithRuntime().orElse(null);
        if (fix == null) {
            return Optional.empty();
        }
        Path source = file.source().path();
        FileChange build;
        try {
            build = RuntimeDependency.addedFor(
                    source,
                    file.project().moduleOf(source),
                    path -> openBuildFiles.apply(path).map(Document::text));
        } catch (FileChange.Refused e) {
            return Optional.empty();
        }
        // An editor does not count a byte order mark of a file that it opens itself.
        String before = build.before().replace("\uFEFF", "");
        List<TextEdit> edits =
                textEdits(before, changedLines(before, build.after().replace("\uFEFF", "")));
        Optional<Document> open = openBuildFiles.apply(build.path());
        String uri = open.map(Document::uri).orElse(build.path().toUri().toString());
        Integer version = open.map(Document::version).orElse(null);
        return offer(fix, ", and add the runtime library to " + build.path().getFileName(), found)
                .map(action -> {
                    if (abilities.checksVersions()) {
                        action.getEdit().getDocumentChanges().add(documentEdit(uri, version, edits));
                    } else {
                        action.getEdit().getChanges().put(uri, edits);
                    }
                    return action;
                });
    }

    private Optional<CodeAction> offer(Fix fix, String more, Diagnostic found) {
        Patch patch = Patch.of(file.source(), fix);
        String doubts = fix.isSafe() ? "" : " (review: " + String.join("; ", fix.reviewReasons()) + ")";
        return parsed(patch.text()).map(fixed -> quickFix(fix.title() + more + doubts, found, patch.edits()));
    }

    /** A comment above the finding's line, or above the text block or comment in which that line starts. */
    private Optional<CodeAction> suppression(Diagnostic found) {
        String text = file.source().text();
        Lines lines = LineRange.linesOf(file.source());
        String rule = found.finding().rule().id();
        String ending = text.substring(lines.span(1).end(), lines.offset(2, 1));
        for (int line = found.place().line(); line >= 1; line--) {
            int start = lines.span(line).start();
            String code = lines.span(line).of(text);
            String comment =
                    code.substring(0, code.length() - code.stripLeading().length())
                            + (file.source().isJava() ? "// " : "# ") + Suppressions.MARKER + " " + rule
                            + (ending.isEmpty() ? "\n" : ending);
            Optional<SourceFile> suppressed = parsed(text.substring(0, start) + comment + text.substring(start));
            List<Suppression> added = suppressed.stream()
                    .flatMap(source -> Suppressions.in(source).all().stream())
                    .filter(each -> new Span(start, start + comment.length()).contains(each.span()))
                    .toList();
            if (!added.isEmpty()) {
                int moved = found.finding().location().span().start() + comment.length();
                return Optional.of(quickFix(
                                "Suppress " + rule + " here",
                                found,
                                List.of(new Fix.Edit(new Span(start, start), comment))))
                        .filter(action -> added.get(0).reach().contains(new Span(moved, moved)));
            }
        }
        return Optional.empty();
    }

    private Optional<SourceFile> parsed(String text) {
        return Optional.of(Document.source(file.source().path(), text))
                .filter(source -> Defect.in(source).isEmpty());
    }

    private CodeAction quickFix(String title, Diagnostic found, List<Fix.Edit> edits) {
        CodeAction action = new CodeAction(title);
        action.setKind(CodeActionKind.QuickFix);
        action.setDiagnostics(List.of(Marks.of(found)));
        action.setEdit(workspaceEdit(edits));
        return action;
    }

    private CodeAction fixAll() {
        CodeAction action = new CodeAction("Apply all safe cache-lint fixes in this file");
        action.setKind(FIX_ALL);
        // Editors ask for actions whenever the cursor rests, and each round of fixes is an analysis.
        if (abilities.resolvesEdits()) {
            action.setData(file.document().uri());
        } else {
            action.setEdit(allSafeFixes());
        }
        return action;
    }

    WorkspaceEdit allSafeFixes() {
        return workspaceEdit(Fixer.SAFE
                .changes(new Target(file.project(), List.of(file.source().path())))
                .stream()
                .flatMap(change -> changedLines(change.before(), change.after()).stream())
                .toList());
    }

    /** Replacing the whole text would lose the cursor, folds and breakpoints. */
    private static List<Fix.Edit> changedLines(String before, String after) {
        Lines lines = new Lines(before);
        return DiffUtils.diff(withEndings(before), withEndings(after)).getDeltas().stream()
                .map(delta -> {
                    int first = delta.getSource().getPosition() + 1;
                    Span span = new Span(
                            lines.offset(first, 1),
                            lines.offset(first + delta.getSource().size(), 1));
                    return new Fix.Edit(span, String.join("", delta.getTarget().getLines()));
                })
                .toList();
    }

    private static List<String> withEndings(String text) {
        Lines lines = new Lines(text);
        return IntStream.rangeClosed(1, lines.line(text.length()))
                .mapToObj(line -> text.substring(lines.offset(line, 1), lines.offset(line + 1, 1)))
                .toList();
    }

    private WorkspaceEdit workspaceEdit(List<Fix.Edit> edits) {
        Document document = file.document();
        List<TextEdit> textEdits = textEdits(document.text(), edits);
        return abilities.checksVersions()
                ? new WorkspaceEdit(
                        new ArrayList<>(List.of(documentEdit(document.uri(), document.version(), textEdits))))
                : new WorkspaceEdit(new HashMap<>(Map.of(document.uri(), textEdits)));
    }

    private static List<TextEdit> textEdits(String text, List<Fix.Edit> edits) {
        // To the protocol a byte order mark is a character like any other.
        Lines lines = new Lines(text.replace('\uFEFF', ' '));
        return edits.stream()
                .map(edit -> new TextEdit(Marks.range(lines, edit.span()), edit.replacement()))
                .toList();
    }

    private static Either<TextDocumentEdit, ResourceOperation> documentEdit(
            String uri, @Nullable Integer version, List<TextEdit> edits) {
        return Either.forLeft(new TextDocumentEdit(
                new VersionedTextDocumentIdentifier(uri, version),
                edits.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList()));
    }
}
