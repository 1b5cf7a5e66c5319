package dev.cachelint.cli;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.ProjectRoot;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.engine.policy.settings.Spelling;
import java.io.PrintWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "rules", description = "List the rules, with their levels in the current project.")
final class RulesCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        Settings settings = Settings.load(ProjectRoot.of(Sources.currentFolder()));
        for (RuleId rule : RuleId.values()) {
            out.printf("%-20s %-8s %s%n", rule.id(), Spelling.label(settings.level(rule)), rule.summary());
        }
    }
}
