package dev.cachelint.cli;

import dev.cachelint.audit.Audit;
import dev.cachelint.audit.AuditException;
import dev.cachelint.audit.AuditReport;
import dev.cachelint.audit.CliffThreshold;
import dev.cachelint.audit.Dialer;
import dev.cachelint.audit.RedisAddress;
import dev.cachelint.audit.TlsFiles;
import dev.cachelint.scanner.report.Format;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(name = "audit", description = "Show when the keys of a live Redis will expire, and name the cliffs.")
final class AuditCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            paramLabel = "ADDRESS",
            description = "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS."
                    + " The password may be in " + RedisAddress.PASSWORD_VARIABLE + " instead.")
    private String address = "";

    @Option(names = "--user", paramLabel = "NAME", description = "The ACL user, if the address has none.")
    private String user = "";

    @Option(names = "--cacert", paramLabel = "FILE", description = "Trust these authorities (PEM), not the JDK's.")
    private @Nullable Path authorities;

    @Option(names = "--cert", paramLabel = "FILE", description = "The client's certificate (PEM).")
    private @Nullable Path certificate;

    @Option(names = "--key", paramLabel = "FILE", description = "The client's private key (PEM).")
    private @Nullable Path key;

    @Option(names = "--match", paramLabel = "GLOB", description = "Read only these keys.")
    private String pattern = "*";

    @Option(names = "--rate", paramLabel = "KEYS", description = "The most keys to read a second. Default: 50000.")
    private int rate = 50_000;

    @Option(names = "--depth", paramLabel = "PARTS", description = "The most parts in a prefix. Default: 3.")
    private int depth = 3;

    @Option(
            names = "--cliff-rate",
            paramLabel = "KEYS",
            description = "The expiries a second that are too many for your database."
                    + " Default: 1000, or twice the present rate if that is more.")
    private @Nullable Integer cliffRate;

    @Option(names = "--min-keys", paramLabel = "KEYS", description = "The smallest cliff. Default: as the cliff rate.")
    private @Nullable Integer minKeys;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long to wait for a reply. Default: 10.")
    private int timeout = 10;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or html.")
    private Format format = Format.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the report here, and print it as text.")
    private @Nullable Path output;

    /** The usual handler quotes a mistaken argument, which may be a password or an address that holds one. */
    static IParameterExceptionHandler keepingSecrets(IParameterExceptionHandler usual) {
        return (mistake, arguments) -> {
            boolean isStray = mistake instanceof UnmatchedArgumentException
                    && mistake.getCommandLine().getCommand() instanceof AuditCommand;
            boolean quotesLogin = Arrays.stream(arguments).anyMatch(word -> word.matches("(?s).*://.*@.*"))
                    && String.valueOf(mistake.getMessage()).contains("@");
            return usual.handleParseException(
                    isStray || quotesLogin
                            ? new ParameterException(
                                    mistake.getCommandLine(),
                                    "An argument is unknown or out of place. It is not shown, as it may be a password.")
                            : mistake,
                    arguments);
        };
    }

    @Override
    public Integer call() {
        try {
            return run(Objects.requireNonNull(spec).commandLine());
        } catch (AuditException e) {
            throw new CannotRun(String.valueOf(e.getMessage()));
        }
    }

    private int run(CommandLine command) {
        if (format != Format.TEXT && format != Format.HTML) {
            throw new CannotRun("the audit's formats are text and html");
        }
        Dialer dialer = new Dialer(
                RedisAddress.parse(address, user, System.getenv().getOrDefault(RedisAddress.PASSWORD_VARIABLE, "")),
                new TlsFiles(authorities, certificate, key),
                Duration.ofSeconds(positive("--timeout", timeout)));
        Audit.Options options = new Audit.Options(
                pattern,
                positive("--rate", rate),
                positive("--depth", depth),
                CliffThreshold.of(ifGiven("--cliff-rate", cliffRate), ifGiven("--min-keys", minKeys)));
        AuditReport report = audit(dialer, options, command.getErr());
        boolean printsHtml = format == Format.HTML && output == null;
        // Printed first, so that a long scan is not lost to a file that cannot be written.
        command.getOut().print(printsHtml ? report.html() : report.text(Terminal.wantsColour()));
        command.getOut().flush();
        if (output != null) {
            CheckCommand.save(format == Format.HTML ? report.html() : report.text(false), output);
        }
        if (report.problem().isPresent()) {
            throw new CannotRun(report.problem().get());
        }
        return report.hasCliff() ? ExitStatus.FINDINGS : ExitStatus.CLEAN;
    }

    private static AuditReport audit(Dialer dialer, Audit.Options options, PrintWriter err) {
        if (!Terminal.wantsProgress()) {
            return new Audit(dialer, options, keys -> {}).run();
        }
        try {
            return new Audit(dialer, options, keys -> err.format("\rReading: %,d keys", keys)).run();
        } finally {
            err.append("\r\033[K").flush();
        }
    }

    private static OptionalInt ifGiven(String option, @Nullable Integer value) {
        return value == null ? OptionalInt.empty() : OptionalInt.of(positive(option, value));
    }

    private static int positive(String option, int value) {
        if (value < 1) {
            throw new CannotRun(option + " must be 1 or more");
        }
        return value;
    }
}
