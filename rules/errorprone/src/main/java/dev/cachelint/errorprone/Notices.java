package dev.cachelint.errorprone;

import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import dev.cachelint.engine.policy.settings.SettingsException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Tells the user of trouble that is no finding, and so belongs to no check and no line. */
final class Notices {
    /** javac's key for a message that it prints as given. */
    private static final String VERBATIM = "proc.messager";

    private final Context context;
    private final Set<Path> named = new HashSet<>();

    Notices(Context context) {
        this.context = context;
    }

    void badSettings(SettingsException problem) {
        report(JCDiagnostic.DiagnosticType.ERROR, String.valueOf(problem.getMessage()));
    }

    /** A fault of ours is no reason to stop the user's build. */
    void fault(Path file, Throwable cause) {
        if (named.add(file)) {
            String where = Arrays.stream(cause.getStackTrace())
                    .findFirst()
                    .map(frame -> " at " + frame)
                    .orElse("");
            report(JCDiagnostic.DiagnosticType.WARNING, file + " was not checked: " + cause + where);
        }
    }

    private void report(JCDiagnostic.DiagnosticType type, String message) {
        Log.instance(context)
                .report(JCDiagnostic.Factory.instance(context)
                        .create(type, null, null, VERBATIM, "[cache-lint] " + message));
    }
}
