package dev.cachelint.cli;

import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.PrintWriter;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One line that a long run keeps rewriting. A short run shows nothing. */
final class Progress implements AutoCloseable {
    private static final long QUIET_MILLIS = 1000;
    private static final long TICK_MILLIS = 200;
    private static final String ERASE = "\r\033[K";

    private final PrintWriter err;
    private final AtomicInteger read = new AtomicInteger();
    private final @Nullable Timer timer;
    private volatile List<Target> analysed = List.of();
    private boolean shown;
    private boolean closed;

    Progress(PrintWriter err, boolean visible) {
        this.err = err;
        this.timer = visible ? new Timer("progress", true) : null;
    }

    void start() {
        if (timer != null) {
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            show(line());
                        }
                    },
                    QUIET_MILLIS,
                    TICK_MILLIS);
        }
    }

    void fileRead() {
        read.incrementAndGet();
    }

    void analysing(List<Target> targets) {
        analysed = targets;
    }

    private String line() {
        if (analysed.isEmpty()) {
            return "Reading: " + read + " files";
        }
        long parsed = analysed.stream()
                .flatMap(target -> target.project().files().stream())
                .filter(JavaSource::isParsed)
                .count();
        return "Analysing " + read + " files: " + parsed + " parsed";
    }

    private synchronized void show(String line) {
        if (!closed) {
            shown = true;
            err.append(ERASE).append(line).flush();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (timer != null) {
            timer.cancel();
        }
        if (shown) {
            err.append(ERASE).flush();
        }
    }
}
