package dev.cachelint.cli;

/** Which streams a person is watching. Java cannot tell them apart, so the launcher says. */
final class Terminal {
    private Terminal() {}

    static boolean wantsColour() {
        return Boolean.getBoolean("cachelint.terminal.out")
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    static boolean wantsProgress() {
        return Boolean.getBoolean("cachelint.terminal.err");
    }
}
