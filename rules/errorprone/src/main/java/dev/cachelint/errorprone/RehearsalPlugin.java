package dev.cachelint.errorprone;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.main.Arguments;
import com.sun.tools.javac.util.Context;
import java.util.concurrent.atomic.AtomicBoolean;

/** Arranges a {@link Rehearsal}. javac starts its plugins seconds before Error Prone makes its checks. */
public final class RehearsalPlugin implements Plugin {
    /** A later compilation with the same class loader finds the engine warm. */
    private static final AtomicBoolean COLD = new AtomicBoolean(true);

    @Override
    public String getName() {
        return "CacheLintRehearsal";
    }

    @Override
    public boolean autoStart() {
        return true;
    }

    @Override
    public void init(JavacTask task, String... none) {
        try {
            Context context = ((BasicJavacTask) task).getContext();
            if (Arguments.instance(context).getPluginOpts().stream().anyMatch(words -> words.head.equals("ErrorProne"))
                    && COLD.getAndSet(false)) {
                task.addTaskListener(Rehearsal.of(context));
            }
        } catch (RuntimeException | LinkageError e) {
            // A build without Error Prone need not open javac's packages.
        }
    }
}
