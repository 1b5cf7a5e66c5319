package dev.cachelint.errorprone.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder below {@code rules/fixtures}: one project, whose findings are marked {@code // expect: Rule, Rule}. */
public record Fixture(Path folder) {
    private static final Path HOME = Checkout.REPOSITORY.resolve("rules/fixtures");

    public static List<Fixture> all() {
        return Checkout.children(HOME).stream()
                .filter(Files::isDirectory)
                .map(Fixture::new)
                .toList();
    }

    public static Fixture named(String name) {
        return new Fixture(HOME.resolve(name));
    }

    /** A copy that a test may change. */
    public Workspace copyTo(Path root) {
        return new Workspace(root).copy(folder);
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
