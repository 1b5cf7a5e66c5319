package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Parses files on all cores before the analysis, which runs on one, asks for them. */
public final class Parsing {
    private Parsing() {}

    public static void ahead(List<SourceFile> files) {
        AtomicInteger next = new AtomicInteger();
        Runnable work = () -> {
            for (int i = next.getAndIncrement(); i < files.size(); i = next.getAndIncrement()) {
                try {
                    files.get(i).unit();
                } catch (RuntimeException | StackOverflowError e) {
                    // It fails again when the analysis asks, and is reported then.
                }
            }
        };
        List<FutureTask<Boolean>> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(files.size() / 2, Runtime.getRuntime().availableProcessors()); i++) {
            helpers.add(DeepStack.start(Executors.callable(work, true)));
        }
        work.run();
        helpers.forEach(DeepStack::await);
    }
}
