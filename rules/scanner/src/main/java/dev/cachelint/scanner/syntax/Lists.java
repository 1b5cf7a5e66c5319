package dev.cachelint.scanner.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Most lists of a tree are empty or short, and a stream for each costs time and stack. */
final class Lists {
    private Lists() {}

    static <A, B> List<B> map(List<? extends A> nodes, Function<A, B> lowering) {
        if (nodes.isEmpty()) {
            return List.of();
        }
        List<B> lowered = new ArrayList<>(nodes.size());
        for (int i = 0; i < nodes.size(); i++) {
            lowered.add(lowering.apply(nodes.get(i)));
        }
        return List.copyOf(lowered);
    }
}
