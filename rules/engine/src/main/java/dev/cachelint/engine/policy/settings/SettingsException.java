package dev.cachelint.engine.policy.settings;

import java.nio.file.Path;

/** The settings or the baseline cannot be used. The message is for the user, and names the file and line. */
public final class SettingsException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SettingsException(Path file, int line, String reason) {
        super(file + ":" + line + ": " + reason);
    }

    SettingsException(Path file, Exception cause) {
        super(file + ": cannot be read (" + cause + ")", cause);
    }
}
