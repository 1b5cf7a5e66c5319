package dev.cachelint.errorprone;

import com.google.errorprone.ErrorProneOptions;
import com.google.errorprone.VisitorState;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.baseline.Allowance;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.policy.settings.SettingsException;
import dev.cachelint.errorprone.symbols.CompiledFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all the checks of one run of javac share. Error Prone shows a file to each check before it goes to the next. */
final class Compilation {
    private static final String REVIEW_FLAG = "CacheLint:Review";

    private final Context context;
    private final ErrorProneOptions options;
    private final Notices notices;
    private @Nullable Policy policy;
    private @Nullable Allowance allowance;
    private @Nullable SharedAnalysis analysis;
    private boolean stopped;

    private @Nullable CompilationUnitTree current;
    private @Nullable Checked checked;

    /** A file with findings for the user to see. */
    private record Checked(List<Finding> findings, Severities severities, Patches patches) {
        CompilerMessage report(Finding finding) {
            return CompilerMessage.of(
                    finding,
                    severities.settings().root(),
                    severities.of(finding.rule()),
                    finding.fix().filter(patches::accept));
        }
    }

    private Compilation(VisitorState state) {
        context = state.context;
        options = state.errorProneOptions();
        notices = new Notices(context);
    }

    static Compilation of(VisitorState state) {
        Compilation shared = state.context.get(Compilation.class);
        if (shared == null) {
            shared = new Compilation(state);
            state.context.put(Compilation.class, shared);
        }
        return shared;
    }

    /** Never throws: Error Prone would end the compilation. */
    List<CompilerMessage> reports(CompilationUnitTree unit, RuleId rule) {
        try {
            if (!unit.equals(current)) {
                current = unit;
                checked = null;
                checked = check((JCCompilationUnit) unit);
            }
            return checked == null || checked.severities.hides(rule)
                    ? List.of()
                    : checked.findings.stream()
                            .filter(finding -> finding.rule() == rule)
                            .map(checked::report)
                            .toList();
        } catch (SettingsException e) {
            stopped = true;
            notices.badSettings(e);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            notices.fault(CompiledFiles.pathOf(unit.getSourceFile()), e);
        }
        return List.of();
    }

    private @Nullable Checked check(JCCompilationUnit unit) {
        if (stopped || unit.getTypeDecls().stream().noneMatch(ClassTree.class::isInstance)) {
            return null;
        }
        Path path = CompiledFiles.pathOf(unit.getSourceFile());
        if (analysis != null && analysis.passed(path)) {
            return null;
        }
        if (policy == null || allowance == null) {
            policy = Policy.find(path);
            allowance = policy.allowance();
        }
        if (!policy.covers(path)) {
            return null;
        }
        // javac may come upon a further file on the source path after the first was checked.
        if (analysis == null || !analysis.includes(path)) {
            analysis = new SharedAnalysis(context, unit.modle, policy.settings());
        }
        List<Finding> findings =
                policy.apply(analysis.findingsIn(path), allowance).reported();
        analysis.faultIn(path).ifPresent(cause -> notices.fault(path, cause));
        if (findings.isEmpty()) {
            return null;
        }
        boolean review = options.getFlags().getBoolean(REVIEW_FLAG).orElse(false);
        return new Checked(
                findings,
                new Severities(policy.settings(), options),
                new Patches(findings.get(0).location().file(), review));
    }
}
