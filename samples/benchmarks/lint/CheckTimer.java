import com.google.errorprone.ErrorProneTimings;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.api.BasicJavacTask;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/**
 * Prints the time inside our checks, by Error Prone's own stopwatches, in percent of the rest of the compile. Both come
 * from one run, so it varies far less than the difference of two. It leaves out what the checks cause on other threads.
 */
public final class CheckTimer implements Plugin {
    @Override
    public String getName() {
        return "CheckTimer";
    }

    @Override
    public void init(JavacTask task, String... none) {
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.COMPILATION) {
                    print(ErrorProneTimings.instance(((BasicJavacTask) task).getContext()));
                }
            }
        });
    }

    private static void print(ErrorProneTimings timings) {
        long all = ManagementFactory.getRuntimeMXBean().getUptime();
        double ours = timings.timings().entrySet().stream()
                .filter(check -> isOurs(check.getKey()))
                .mapToDouble(check -> check.getValue().toNanos() / 1e6)
                .sum();
        System.out.printf(Locale.ROOT, "%.2f%n", 100 * ours / (all - ours));
    }

    private static boolean isOurs(String check) {
        try {
            Class.forName("dev.cachelint.errorprone.Checks$" + check);
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
