package dev.cachelint.errorprone.harness;

/**
 * A finding as both engines and the markers can state it.
 *
 * @param path from the project's root, with forward slashes
 */
public record Hit(String path, int line, String rule) {
    @Override
    public String toString() {
        return path + ":" + line + " " + rule;
    }
}
