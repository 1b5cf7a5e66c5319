package dev.cachelint.engine.policy.settings;

import dev.cachelint.engine.finding.Level;

/** The least level that fails a run. */
public enum FailOn {
    ERROR,
    WARNING,
    NEVER;

    /** Throws an {@link IllegalArgumentException} that lists the choices. */
    public static FailOn named(String name) {
        return Spelling.choice("level", name, values());
    }

    public boolean fails(Level level) {
        return switch (this) {
            case ERROR -> level == Level.ERROR;
            case WARNING -> level != Level.OFF;
            case NEVER -> false;
        };
    }
}
