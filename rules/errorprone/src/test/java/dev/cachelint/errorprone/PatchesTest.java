package dev.cachelint.errorprone;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.BugPattern;
import com.google.errorprone.VisitorState;
import com.google.errorprone.bugpatterns.BugChecker;
import com.google.errorprone.matchers.Description;
import com.sun.source.tree.CompilationUnitTree;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.errorprone.harness.Javac;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.errorprone.syntax.JavacSource;
import dev.cachelint.errorprone.syntax.Parser;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

public class PatchesTest {
    private static final String TEXT = "package shop;\n\n/** 商品 😀 */\nclass Wait {\n    Object time = 60;\n}\n";
    private static final int AT = TEXT.indexOf("60");
    private static final Fix WRAP = new Fix(
            "Wrap",
            List.of(),
            List.of(new Fix.Edit(new Span(AT, AT), "Duration.ofSeconds("), new Fix.Edit(new Span(AT + 2, AT + 2), ")")),
            List.of("java.time.Duration"),
            false);

    @TempDir
    Path folder;

    /** Offers {@link #WRAP}. */
    @BugPattern(summary = "Wrap it", severity = BugPattern.SeverityLevel.WARNING)
    public static final class Wrap extends BugChecker implements BugChecker.CompilationUnitTreeMatcher {
        @Override
        public Description matchCompilationUnit(CompilationUnitTree unit, VisitorState state) {
            return describeMatch(unit.getTypeDecls().get(0), Patches.suggest(WRAP));
        }
    }

    private Patches patches(Charset encoding, String text, boolean review) {
        new Workspace(folder).write("Wait.java", text.getBytes(encoding));
        return new Patches(new JavacSource(folder.resolve("Wait.java"), text, new Parser()), review);
    }

    private static Fix replacing(int start, int end, String... reviewReasons) {
        return new Fix(
                "Edit", List.of(reviewReasons), List.of(new Fix.Edit(new Span(start, end), "")), List.of(), false);
    }

    @ParameterizedTest
    @EnumSource
    void aFixIsSuggestedAndPatchedWithItsImport(Toolchain toolchain) {
        Workspace project = new Workspace(folder)
                .write("Wait.java", TEXT)
                .write("plugin/META-INF/services/" + BugChecker.class.getName(), Wrap.class.getName());
        Javac javac = project.javac().on(toolchain).plugin("plugin");
        assertThat(javac.errorProne().output()).contains("Did you mean 'Object time = Duration.ofSeconds(60);'?");

        javac.errorProne("-XepPatchChecks:Wrap", "-XepPatchLocation:IN_PLACE").assertPasses();
        assertThat(project.read("Wait.java"))
                .isEqualToIgnoringNewLines(TEXT.replace("60", "Duration.ofSeconds(60)")
                        .replace("shop;\n", "shop;\n\nimport java.time.Duration;"));
    }

    @Test
    void aFixForReviewIsOfferedOnlyOnRequest() {
        assertThat(patches(UTF_8, TEXT, false).accept(replacing(0, 1))).isTrue();
        assertThat(patches(UTF_8, TEXT, false).accept(replacing(0, 1, "may be a deadline")))
                .isFalse();
        assertThat(patches(UTF_8, TEXT, true).accept(replacing(0, 1, "may be a deadline")))
                .isTrue();
    }

    @Test
    void aFixThatOverlapsAnEarlierOneWaits() {
        Patches patches = patches(UTF_8, TEXT, false);
        assertThat(patches.accept(WRAP)).isTrue();
        assertThat(patches.accept(replacing(AT - 5, AT + 1))).isFalse();
        assertThat(patches.accept(replacing(AT - 5, AT - 3))).isTrue();
    }

    @Test
    void aFileThatPatchModeWouldMisreadGetsNoFix() {
        Charset gbk = Charset.forName("GBK");
        assertThat(patches(gbk, "class Wait {} // 商品", false).accept(replacing(0, 1)))
                .isFalse();
        assertThat(patches(gbk, "class Wait {}", false).accept(replacing(0, 1))).isTrue();
    }
}
