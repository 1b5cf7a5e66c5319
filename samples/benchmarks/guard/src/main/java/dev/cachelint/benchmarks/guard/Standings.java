package dev.cachelint.benchmarks.guard;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs each {@link Relay}, or those that the arguments name (a pattern, a driver), and prints medians over its pairs of turns. */
public final class Standings {
    private static final TimeValue TURN = TimeValue.milliseconds(50);
    private static final int WARM_UP_PAIRS = 130;
    private static final int PAIRS = 90;

    private Standings() {}

    public static void main(String[] arguments) throws RunnerException {
        System.err.println("Measuring for about four minutes; the log is target/jmh.log");
        var options = new OptionsBuilder()
                .include(arguments.length > 0 ? arguments[0] : ".")
                .forks(1)
                .warmupTime(TURN)
                .warmupIterations(2 * WARM_UP_PAIRS)
                .measurementTime(TURN)
                .measurementIterations(2 * PAIRS)
                .shouldFailOnError(true)
                .output("target/jmh.log");
        if (arguments.length > 1) {
            options.param("driver", arguments[1]);
        }
        Collection<RunResult> results = new Runner(options.build()).run();
        System.out.println("hit                 guarded, ns    rival, ns  guarded / rival (quartiles)");
        results.forEach(result -> System.out.println(line(result)));
        System.out.println("Rivals: bare Caffeine for local, Spring's RedisCache on the same driver for the rest.");
    }

    private static String line(RunResult result) {
        List<Double> turns = result.getAggregatedResult().getIterationResults().stream()
                // The median leaves out the calls during which another program had the core.
                .map(turn -> turn.getPrimaryResult().getStatistics().getPercentile(50))
                .toList();
        double[] guarded = sorted(pair -> turns.get(2 * pair));
        double[] rival = sorted(pair -> turns.get(2 * pair + 1));
        double[] ratio = sorted(pair -> turns.get(2 * pair) / turns.get(2 * pair + 1));
        String driver =
                Optional.ofNullable(result.getParams().getParam("driver")).orElse("");
        return String.format(
                Locale.ROOT,
                "%-18s %12.0f %12.0f  %.2f (%.2f to %.2f)",
                result.getPrimaryResult().getLabel() + " " + driver.toLowerCase(Locale.ROOT),
                guarded[PAIRS / 2],
                rival[PAIRS / 2],
                ratio[PAIRS / 2],
                ratio[PAIRS / 4],
                ratio[3 * PAIRS / 4]);
    }

    private static double[] sorted(IntToDoubleFunction ofPair) {
        return IntStream.range(0, PAIRS).mapToDouble(ofPair).sorted().toArray();
    }
}
