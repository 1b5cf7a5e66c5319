package dev.cachelint.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.cli.Main;
import dev.cachelint.cli.Programs.Outcome;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Fills servers, and audits them through the command line. */
final class Audits {
    static final String PASSWORD = "s3cr@t/+:word";

    /** In a cluster, a node keeps the keys that are its own. */
    private static final String FILL = """
            for i = 1, tonumber(ARGV[2]) do
              redis.pcall('SET', ARGV[1] .. i, ARGV[5])
              redis.pcall('PEXPIREAT', ARGV[1] .. i, string.format('%.0f', ARGV[3] + math.random(0, ARGV[4])))
            end""";

    private Audits() {}

    /** Keys that expire from this time on, at random within the spread. */
    static void fill(RedisServer server, String prefix, int keys, long epochMillis, long spreadMillis) {
        fill(server, prefix, keys, epochMillis, spreadMillis, "");
    }

    static void fill(RedisServer server, String prefix, int keys, long epochMillis, long spreadMillis, String value) {
        server.call("EVAL", FILL, "0", prefix, "" + keys, "" + epochMillis, "" + spreadMillis, value);
    }

    /** The user "auditor", with {@link #PASSWORD}. */
    static void addUserOfTheManual(RedisServer server) {
        try (Stream<String> lines = Files.lines(Path.of("../../docs/audit.md"))) {
            String command = lines.filter(line -> line.startsWith("ACL SETUSER"))
                    .findFirst()
                    .orElseThrow();
            server.call(command.replace(">secret", ">" + PASSWORD).split(" "));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String login(RedisServer server, String user, String password) {
        return server.uri().replace("//", "//" + user + ":" + password + "@");
    }

    /** The start of a second. */
    static long inMinutes(int minutes) {
        return (System.currentTimeMillis() / 1000 + minutes * 60L) * 1000;
    }

    static Outcome audit(Object... arguments) {
        return run(Stream.concat(Stream.of("audit"), Stream.of(arguments)).toArray());
    }

    /** No run may print the password or a stack trace. */
    static Outcome run(Object... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter both = new PrintWriter(text);
        int status =
                Main.run(both, both, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        assertThat(text.toString()).doesNotContain("s3cr", "\tat ");
        return new Outcome(status, text.toString());
    }

    static void assertEnds(Outcome outcome, int status, String... parts) {
        assertThat(outcome.text()).contains(parts);
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(status);
    }
}
