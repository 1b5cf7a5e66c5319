package dev.cachelint.scanner;

import java.util.Objects;

/** This build of cache-lint. */
public final class Release {
    private Release() {}

    public static String version() {
        return Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
