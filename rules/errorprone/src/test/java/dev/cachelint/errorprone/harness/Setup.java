package dev.cachelint.errorprone.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.scanner.SourceSet;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.Fixer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a module has, and how much of that the linter is told.
 *
 * @param versionsKnown as in a build, and not on the command line
 */
public record Setup(Stack stack, boolean withRuntime, boolean versionsKnown) {
    public static Setup of(Stack stack) {
        return new Setup(stack, true, true);
    }

    public Setup jdkAlone() {
        return new Setup(stack, false, versionsKnown);
    }

    public Setup versionsUnknown() {
        return new Setup(stack, withRuntime, false);
    }

    public List<Path> classpath() {
        return stack.classpath(withRuntime);
    }

    public FixOutcome fix(Workspace project, Fixer fixer) {
        Dependencies told = new Dependencies(withRuntime ? Set.of(Feature.RUNTIME) : Set.of())
                .and(versionsKnown ? stack.versions() : Dependencies.UNKNOWN);
        SourceSet sources = new SourceSet(project.root(), Origin.MAIN, Optional.empty(), told);
        FixOutcome outcome =
                fixer.apply(Target.open(List.of(project.root()), reader -> reader.sourceSets(List.of(sources)))
                        .get(0));
        assertThat(outcome.isComplete()).as("%s", outcome.skipped()).isTrue();
        return outcome;
    }

    @Override
    public String toString() {
        return stack + (withRuntime ? "" : ", JDK alone") + (versionsKnown ? "" : ", versions unknown");
    }
}
