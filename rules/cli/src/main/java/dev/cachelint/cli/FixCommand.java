package dev.cachelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.FixSummary;
import dev.cachelint.scanner.fix.Fixer;
import dev.cachelint.scanner.fix.UnifiedDiff;
import dev.cachelint.scanner.report.Hints;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "fix", description = "Apply the safe fixes.")
final class FixCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private Sources sources = new Sources();

    @Option(names = "--diff", description = "Change no file, and print a patch for git apply.")
    private boolean diff;

    @Option(names = "--review", description = "Include the fixes that a person must review.")
    private boolean review;

    @Option(names = "--baselined", description = "Include the findings that are in the baseline.")
    private boolean baselined;

    @Option(
            names = "--add-dependency",
            description = "Add the runtime library to the build files that need it, and use it in the fixes.")
    private boolean addDependency;

    @Override
    public Integer call() {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        Fixer fixer = new Fixer(review, baselined, addDependency);
        FixOutcome outcome = sources.each(command.getErr(), diff ? fixer::dryRun : fixer::apply).stream()
                .reduce(FixOutcome.EMPTY, FixOutcome::plus);
        Path base = Sources.currentFolder();
        if (diff) {
            print(outcome.diff(base), command);
        }
        Main.printErrors(outcome.report().notices(), command.getErr());
        PrintWriter messages = diff ? command.getErr() : command.getOut();
        new FixSummary(outcome, base, diff, Hints.COMMAND_LINE).lines().forEach(messages::println);
        return outcome.isComplete() ? ExitStatus.of(outcome.report()) : ExitStatus.TROUBLE;
    }

    private static void print(UnifiedDiff patch, CommandLine command) {
        byte[] bytes = patch.bytes();
        String text = patch.text();
        if (Arrays.equals(bytes, text.getBytes(UTF_8))) {
            command.getOut().print(text);
            command.getOut().flush();
        } else {
            // The writer would turn the lines of a GBK file into UTF-8, and git would not find them.
            System.out.writeBytes(bytes);
            if (System.out.checkError()) {
                throw new CannotRun("cannot write to standard output");
            }
        }
        if (!patch.folder().equals(Sources.currentFolder())) {
            command.getErr().println("The patch's paths are relative to " + patch.folder() + ".");
        }
    }
}
