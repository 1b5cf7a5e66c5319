package dev.cachelint.scanner;

import java.nio.file.Path;

/**
 * Something to tell that is no rule's finding.
 *
 * @param line from 1, or 0 for the whole file
 */
public record Notice(Kind kind, Path path, int line, int column, String message) {
    public enum Kind {
        /** A file that was asked for could not be checked in full, so the run is not clean. */
        UNREADABLE,
        /** The same for a file outside the paths that were asked for. Its wrappers are not seen. */
        UNREADABLE_ELSEWHERE,
        /** A configuration file that could matter does not parse. A build may well make it valid, so it is no error. */
        UNREADABLE_CONFIGURATION,
        UNUSED_SUPPRESSION,
        STALE_BASELINE_ENTRY,
        /** An entry excuses a finding with which it shares only the rule and the code. */
        MOVED_BASELINE_ENTRY
    }

    public boolean isError() {
        return kind == Kind.UNREADABLE;
    }
}
