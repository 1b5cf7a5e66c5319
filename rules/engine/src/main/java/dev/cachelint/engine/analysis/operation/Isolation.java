package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.source.SourceFile;
import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps a fault in the analysis of one file from the others. */
public final class Isolation {
    private final Map<SourceFile, Throwable> failures = new LinkedHashMap<>();

    public void run(SourceFile file, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | StackOverflowError e) {
            failures.putIfAbsent(file, e);
        }
    }

    public Map<SourceFile, Throwable> failures() {
        return failures;
    }
}
