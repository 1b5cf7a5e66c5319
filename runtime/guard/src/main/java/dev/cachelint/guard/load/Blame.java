package dev.cachelint.guard.load;

import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.guard.LoadFailedException;
import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;

/** What a loader's exception says of the database, from least to most. */
public enum Blame {
    /** The row is absent or malformed, or another cache failed: {@code findById(id).orElseThrow()}. */
    ROW,
    /** It could be either: {@code throw new IllegalStateException()}. */
    UNKNOWN,
    /** The query failed, though perhaps only for this row. */
    QUERY,
    /** The database cannot be reached. */
    CONNECTION;

    private static final int DEEPEST_CAUSE = 20;
    // Frameworks' exceptions, and users' own, which cannot be named as types here.
    private static final Pattern ABSENT_ROW = Pattern.compile(
            "NotFound|NotExist|^Unknown|^NoSuch|NoResult|EmptyResult|IncorrectResultSize|NonUniqueResult");
    private static final Pattern SAYS_ABSENT = Pattern.compile("(?i)not found|no such|not exist|unknown|不存在");
    private static final Pattern NO_CONNECTION =
            Pattern.compile("ResourceFailure|CannotGetJdbcConnection|CannotCreateTransaction");

    /** Judges by the gravest of the causes that say anything. */
    public static Blame of(Throwable failure) {
        Blame gravest = UNKNOWN;
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++, cause = cause.getCause()) {
            Blame own = ofOne(cause);
            if (own != UNKNOWN && (gravest == UNKNOWN || own.compareTo(gravest) > 0)) {
                gravest = own;
            }
            if (cause instanceof LoadFailedException) {
                // A nested load has been judged where it ran.
                return ROW;
            }
        }
        return gravest;
    }

    private static Blame ofOne(Throwable failure) {
        String name = failure.getClass().getSimpleName();
        // SQL states: 08 is a connection's failure, 02 no data, 22 bad data.
        String state = failure instanceof SQLException sql ? String.valueOf(sql.getSQLState()) : "";
        if (state.startsWith("08")
                || failure instanceof SQLTransientConnectionException
                || failure instanceof SQLNonTransientConnectionException
                || failure instanceof SQLRecoverableException
                || failure instanceof SocketException
                || failure instanceof UnknownHostException
                || NO_CONNECTION.matcher(name).find()) {
            return CONNECTION;
        }
        if (state.startsWith("02")
                || state.startsWith("22")
                || failure instanceof SQLDataException
                || failure.getClass().getName().contains(".jackson.")
                || failure instanceof NoSuchElementException
                || failure instanceof IllegalArgumentException
                || failure instanceof CacheUnavailableException
                || ABSENT_ROW.matcher(name).find()) {
            return ROW;
        }
        boolean query = failure instanceof SQLException || failure instanceof IOException || name.contains("Timeout");
        if (query) {
            return QUERY;
        }
        return SAYS_ABSENT.matcher(String.valueOf(failure.getMessage())).find() ? ROW : UNKNOWN;
    }
}
