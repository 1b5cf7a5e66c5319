package dev.cachelint.cli;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.scanner.manual.RulePage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Print a rule's page: what it flags, why, and how to mend it.")
final class ExplainCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "RULE", description = "A name from 'cache-lint rules'.")
    private @Nullable RuleId rule;

    @Override
    public void run() {
        Objects.requireNonNull(spec)
                .commandLine()
                .getOut()
                .print(RulePage.of(Objects.requireNonNull(rule)).plainText());
    }
}
