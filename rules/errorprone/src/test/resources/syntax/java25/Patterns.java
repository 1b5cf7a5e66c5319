import module java.base;
import java.util.List;

class Patterns extends Base {
    Patterns(int size) {
        int checked = check(size);
        super(checked);
    }

    /// Markdown.
    int match(Object o) {
        if (o instanceof Line(Point(var x, int y), Point end) && o instanceof Point(_, int _)) {}
        switch (o) {
            case String s when s.isEmpty() && o instanceof Integer guarded -> f();
            case Point(int x, var y) -> {}
            case null, default -> f();
        }
        for (var _ : all) {}
        try (var _ = open()) {} catch (E _) {}
        int _ = f((_, b) -> b);
        return switch (o) {
            case Integer _, Long _: yield 1;
            case Mode.A: yield 2;
            default: yield 3;
        };
    }
}
