package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.Limits;
import dev.cachelint.engine.source.SourceFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** Keeps the failure to analyse one method from the others. */
public final class Failures {
    /** The offset is that of the method, or -1 where the whole file is lost. */
    public record Failure(SourceFile file, int offset, Throwable cause) {
        /** Such as "could not be analysed: ...". */
        public String reason() {
            return cause instanceof Limits.Reached
                    ? "could not be analysed: " + cause.getMessage()
                    : "could not be analysed, which is a fault in cache-lint (" + cause + ")";
        }
    }

    private final Map<Object, Failure> failures = new LinkedHashMap<>();
    private BooleanSupplier isCancelled = () -> false;

    /** Each piece of work asks first, and a yes ends the whole analysis with a {@link CancellationException}. */
    public void cancelWhen(BooleanSupplier test) {
        isCancelled = test;
    }

    public void isolate(SourceFile file, Runnable work) {
        isolate(file, file, -1, work);
    }

    /** A method that has failed once is not tried again. */
    public void isolate(Method method, Runnable work) {
        isolate(method, method.file(), method.declaration().span().start(), work);
    }

    private void isolate(Object part, SourceFile file, int offset, Runnable work) {
        if (isCancelled.getAsBoolean()) {
            throw new CancellationException();
        }
        try {
            if (failures.isEmpty() || !failures.containsKey(part)) {
                work.run();
            }
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            failures.put(part, new Failure(file, offset, e));
        }
    }

    public boolean include(Method method) {
        return failures.containsKey(method);
    }

    public List<Failure> all() {
        return List.copyOf(failures.values());
    }
}
