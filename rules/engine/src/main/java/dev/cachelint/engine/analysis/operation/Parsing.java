package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Body;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Parses on the other cores what the analysis, which runs on one, is about to ask for. The helpers start from the end of
 * the list, and nobody waits for them.
 */
public final class Parsing {
    /** Fewer are not worth a thread. */
    private static final int PARTS_PER_HELPER = 4;

    private Parsing() {}

    public static void ahead(List<SourceFile> files) {
        ahead(files.stream().filter(SourceFile::parsesInParallel).toList(), SourceFile::unit);
    }

    public static void bodiesAhead(List<Method> methods) {
        ahead(
                methods.stream()
                        .filter(method -> method.file().parsesInParallel())
                        .toList(),
                method -> {
                    Body body = method.declaration().body();
                    if (body != null) {
                        body.block();
                    }
                });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // What fails here fails again when the analysis asks.
    private static <T> void ahead(List<T> parts, Consumer<T> parse) {
        AtomicInteger left = new AtomicInteger(parts.size());
        int helpers =
                Math.min(parts.size() / PARTS_PER_HELPER, Runtime.getRuntime().availableProcessors() - 1);
        for (int i = 0; i < helpers; i++) {
            DeepStack.start(() -> {
                for (int next = left.decrementAndGet(); next >= 0; next = left.decrementAndGet()) {
                    parse.accept(parts.get(next));
                }
                return true;
            });
        }
    }
}
