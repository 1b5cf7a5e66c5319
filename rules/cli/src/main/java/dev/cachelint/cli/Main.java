package dev.cachelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.cli.build.AnalysisWorker;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.engine.policy.settings.SettingsException;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Release;
import dev.cachelint.scanner.report.Format;
import dev.cachelint.scanner.report.TextReport;
import dev.cachelint.worker.ForkedWorker;
import dev.cachelint.worker.Wire;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code cache-lint} command. */
@Command(
        name = "cache-lint",
        description = "Finds the Java code that makes cache keys expire together.",
        footer = "%nExit status: 0 clean, 1 findings, 2 could not run or could not read everything.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            CheckCommand.class,
            FixCommand.class,
            BaselineCommand.class,
            RulesCommand.class,
            ExplainCommand.class,
            WhyCommand.class,
            WrappersCommand.class,
        })
public final class Main {
    private Main() {}

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"cache-lint " + Release.version()};
        }
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 1 && arguments[0].equals(ForkedWorker.COMMAND)) {
            Wire.serve(new AnalysisWorker(), System.in, System.out);
            System.exit(ExitStatus.CLEAN);
        }
        // On any other thread, each fix that a report shows would start a thread of its own.
        System.exit(DeepStack.call(() -> run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments)));
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }

    /** Runs one command and gives its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            // Setting up the parser of options is a tenth of a run, and the commonest command has none.
            int status = isPlainCheck(arguments)
                    ? new CheckCommand(List.of(arguments).subList(1, arguments.length)).run(out, err)
                    : commandLine(out, err, arguments).execute(arguments);
            // This also flushes. A report that was cut short must not pass for a whole one.
            return out.checkError() ? fail(new CannotRun("cannot write to standard output"), err) : status;
        } catch (RuntimeException | Error e) {
            // Left alone, the JVM would exit with 1, which means findings.
            return fail(e, err);
        } finally {
            err.flush();
        }
    }

    private static boolean isPlainCheck(String[] arguments) {
        return arguments.length > 0
                && arguments[0].equals("check")
                && Arrays.stream(arguments).noneMatch(argument -> argument.startsWith("-"));
    }

    private static CommandLine commandLine(PrintWriter out, PrintWriter err, String[] arguments) {
        CommandLine command = new CommandLine(new Main());
        // Reading their options would slow the start of every other command.
        if (arguments.length == 0 || !command.getSubcommands().containsKey(arguments[0])) {
            command.addSubcommand(new LspCommand()).addSubcommand(new AuditCommand());
            command.setParameterExceptionHandler(AuditCommand.keepingSecrets(command.getParameterExceptionHandler()));
        }
        return command.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        Terminal.wantsColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .registerConverter(Format.class, converter(name -> Spelling.choice("format", name, Format.values())))
                .registerConverter(FailOn.class, converter(FailOn::named))
                .registerConverter(RuleId.class, converter(Spelling::rule))
                .registerConverter(Charset.class, converter(Settings::charset))
                .setExecutionExceptionHandler((failure, failed, parsed) -> fail(failure, err));
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> reader) {
        return text -> {
            try {
                return reader.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        };
    }

    private static int fail(Throwable failure, PrintWriter err) {
        if (failure instanceof CannotRun || failure instanceof SettingsException) {
            err.println("cache-lint: " + failure.getMessage());
        } else if (failure instanceof InvalidPathException path) {
            err.println("cache-lint: '" + path.getInput() + "' is no path: " + path.getReason());
        } else if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            err.println("cache-lint: out of memory; allow more, as in CACHE_LINT_OPTS=-Xmx2g");
        } else {
            err.println("cache-lint: internal error; please report it");
            failure.printStackTrace(err);
        }
        return ExitStatus.TROUBLE;
    }

    /** For commands whose standard output is for a program. */
    static void printErrors(List<Notice> notices, PrintWriter err) {
        TextReport text = new TextReport(Sources.currentFolder(), false);
        notices.stream().filter(Notice::isError).forEach(notice -> err.println(text.describe(notice)));
    }
}
