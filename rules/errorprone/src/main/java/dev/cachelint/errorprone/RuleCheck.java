package dev.cachelint.errorprone;

import com.google.errorprone.VisitorState;
import com.google.errorprone.bugpatterns.BugChecker;
import com.google.errorprone.matchers.Description;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.util.JCDiagnostic.DiagnosticPosition;
import com.sun.tools.javac.util.JCDiagnostic.SimpleDiagnosticPosition;
import dev.cachelint.engine.finding.RuleId;

/** Reports one rule's share of the analysis. It matches whole files, so it costs nothing for each node. */
public abstract class RuleCheck extends BugChecker implements BugChecker.CompilationUnitTreeMatcher {
    private final RuleId rule = RuleId.named(canonicalName()).orElseThrow();

    RuleCheck() {}

    // A level from the settings file can reach Error Prone in no other way.
    @SuppressWarnings("RestrictedApi")
    @Override
    public final Description matchCompilationUnit(CompilationUnitTree unit, VisitorState state) {
        for (CompilerMessage report : Compilation.of(state).reports(unit, rule)) {
            Description.Builder description =
                    buildDescription(position(unit, report.offset())).setMessage(report.message());
            report.severity().ifPresent(description::overrideSeverity);
            report.fix().ifPresent(description::addFix);
            state.reportMatch(description.build());
        }
        return Description.NO_MATCH;
    }

    /** At a position with no tree, Error Prone hides a suggestion that adds an import. */
    private static DiagnosticPosition position(CompilationUnitTree unit, int offset) {
        return new SimpleDiagnosticPosition(offset) {
            @Override
            public JCTree getTree() {
                return (JCTree) unit;
            }
        };
    }
}
