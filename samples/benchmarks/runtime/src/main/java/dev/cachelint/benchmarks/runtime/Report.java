package dev.cachelint.benchmarks.runtime;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs every {@link Duel}, and prints medians over its rounds. JMH's own log goes to {@code target/jmh.log}. */
public final class Report {
    private Report() {}

    public static void main(String[] arguments) throws RunnerException {
        System.err.println("Measuring for about two minutes; the log is target/jmh.log");
        var options = new OptionsBuilder()
                .shouldFailOnError(true)
                .output("target/jmh.log")
                .build();
        var results = new Runner(options).run();
        System.out.printf(
                "%-6s %-8s %10s %10s  %s%n", "", "client", "ours, us", "theirs, us", "theirs / ours (quartiles)");
        results.forEach(Report::print);
        System.out.println("Theirs: Redisson's RLock for lock, the same client's SET PX for write.");
    }

    private static void print(RunResult result) {
        double[] scores = result.getAggregatedResult().getIterationResults().stream()
                .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                .toArray();
        double[] ours = new double[scores.length / Duel.ROUND];
        double[] theirs = new double[ours.length];
        for (int i = 0; i < scores.length; i++) {
            (Duel.isOurs(i) ? ours : theirs)[i / Duel.ROUND] += scores[i] / 2;
        }
        double[] ratios = IntStream.range(0, ours.length)
                .mapToDouble(round -> theirs[round] / ours[round])
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "%-6s %-8s %10.1f %10.1f  %.2f (%.2f to %.2f)%n",
                result.getPrimaryResult().getLabel(),
                result.getParams().getParam("client").toLowerCase(Locale.ROOT),
                quantile(ours, 0.5),
                quantile(theirs, 0.5),
                quantile(ratios, 0.5),
                quantile(ratios, 0.25),
                quantile(ratios, 0.75));
    }

    private static double quantile(double[] values, double fraction) {
        return Arrays.stream(values).sorted().toArray()[(int) (values.length * fraction)];
    }
}
