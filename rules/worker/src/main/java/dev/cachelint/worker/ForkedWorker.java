package dev.cachelint.worker;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the command line's jar in a JVM of its own, which starts with the first job and serves the later ones too. */
public final class ForkedWorker implements BuildWorker, AutoCloseable {
    /** The jar's first argument that makes it a worker. */
    public static final String COMMAND = "build-worker";

    /** Maven does not tell a plugin that the build is over, and its JVM may live on in a daemon or an IDE. */
    private static final long IDLE_MILLIS = TimeUnit.MINUTES.toMillis(2);

    private final List<String> command = new ArrayList<>();
    private @Nullable Child child;
    private @Nullable Timer idle;

    public ForkedWorker(File java, File jar) {
        command.add(java.getPath());
        // The command line's lib/jvm.options gives the reasons.
        Collections.addAll(
                command,
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:TieredStopAtLevel=1",
                "-XX:+NeverActAsServerClassMachine");
        command.add("-XX:-DontCompileHugeMethods");
        Pattern.compile("\\s+")
                .splitAsStream(System.getenv().getOrDefault("CACHE_LINT_OPTS", ""))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        Collections.addAll(command, "-jar", jar.getPath(), COMMAND);
    }

    @Override
    public synchronized JobResult run(BuildJob job) {
        List<String> printed = new ArrayList<>();
        try {
            if (child == null) {
                child = new Child(
                        new ProcessBuilder(command).redirectErrorStream(true).start());
            }
            JobResult result = child.ask(job, printed);
            if (result != null) {
                closeWhenIdle();
                return result;
            }
        } catch (IOException e) {
            printed.add(e.toString());
        }
        close();
        String said = String.join("\n", printed);
        String problem = said.contains("UnsupportedClassVersionError")
                ? "needs Java " + JavaHome.LEAST_VERSION + " or later, and was given "
                : "stopped. It ran on ";
        return new JobResult().fail("cache-lint's analysis " + problem + command.get(0) + ", which said:\n" + said);
    }

    private void closeWhenIdle() {
        cancelTimer();
        Timer timer = new Timer("cache-lint worker", true);
        idle = timer;
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        closeUnlessUsedSince(timer);
                    }
                },
                IDLE_MILLIS);
    }

    private synchronized void closeUnlessUsedSince(Timer timer) {
        if (timer.equals(idle)) {
            close();
        }
    }

    private void cancelTimer() {
        if (idle != null) {
            idle.cancel();
            idle = null;
        }
    }

    /** Ends the JVM. A later job starts another. */
    @Override
    public synchronized void close() {
        cancelTimer();
        if (child != null) {
            child.stop();
            child = null;
        }
    }

    private static final class Child {
        private final Process process;
        private final BufferedReader output;

        Child(Process process) {
            this.process = process;
            this.output = Wire.reader(process.getInputStream());
        }

        /** Null if the JVM has ended. */
        @Nullable
        JobResult ask(BuildJob job, List<String> printed) throws IOException {
            // A JVM that prints much as it starts would block before it reads, and so would this thread.
            byte[] line = Wire.line(job);
            Thread sender = new Thread(() -> send(line), "cache-lint job");
            sender.setDaemon(true);
            sender.start();
            return Wire.read(output, JobResult.class, printed::add);
        }

        private void send(byte[] line) {
            try {
                process.getOutputStream().write(line);
                process.getOutputStream().flush();
            } catch (IOException e) {
                // The JVM has ended, and what it printed says why.
            }
        }

        void stop() {
            process.destroy();
            try {
                // Windows cannot delete the jar until then.
                process.waitFor(10, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
