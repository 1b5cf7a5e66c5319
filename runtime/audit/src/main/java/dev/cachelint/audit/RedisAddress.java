package dev.cachelint.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a server is, and how to log in. No message quotes the text that it was read from, which may hold a password.
 *
 * @param user empty for the default user
 * @param password empty for none
 */
public record RedisAddress(boolean tls, String host, int port, int database, String user, String password) {
    public static final String PASSWORD_VARIABLE = "REDISCLI_AUTH";

    private static final int DEFAULT_PORT = 6379;

    // java.net.URI refuses hosts with an underscore, as containers have, and passwords that are not escaped.
    private static final Pattern FORM = Pattern.compile("(?is)redis(?<tls>s)?://"
            + "(?:(?:(?<user>[^:]*):)?(?<password>.*)@)?"
            + "(?:(?<host>[\\w.-]+)|\\[(?<ipv6>[\\da-f:.]+)])"
            + "(?::(?<port>\\d{1,5}))?(?:/(?<database>\\d{1,9})?)?");

    /** The user and the password count where the text has none. */
    public static RedisAddress parse(String text, String user, String password) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new AuditException(
                    "write the address as redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or with rediss:// for TLS");
        }
        int port = number(parts.group("port"), DEFAULT_PORT);
        if (port < 1 || port > 65_535) {
            throw new AuditException("the port must be from 1 to 65535");
        }
        return new RedisAddress(
                parts.group("tls") != null,
                Objects.requireNonNullElse(parts.group("host"), parts.group("ipv6")),
                port,
                number(parts.group("database"), 0),
                decoded(parts.group("user"), user),
                decoded(parts.group("password"), password));
    }

    private static int number(@Nullable String digits, int otherwise) {
        return digits == null ? otherwise : Integer.parseInt(digits);
    }

    private static String decoded(@Nullable String escaped, String otherwise) {
        try {
            return escaped == null || escaped.isEmpty()
                    ? otherwise
                    : URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new AuditException(
                    "write a % in the user or password as %25, or put the password in " + PASSWORD_VARIABLE);
        }
    }

    /** Another node of the same cluster. */
    RedisAddress at(String otherHost, int otherPort) {
        return new RedisAddress(tls, otherHost, otherPort, database, user, password);
    }

    /** Without the login. */
    @Override
    public String toString() {
        return (tls ? "rediss://" : "redis://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port
                + (database == 0 ? "" : "/" + database);
    }
}
