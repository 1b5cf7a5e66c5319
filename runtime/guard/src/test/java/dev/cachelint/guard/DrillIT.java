package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.testing.FreshClone;
import dev.cachelint.runtime.testing.RedisServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the drill's one command on a copy of the sources, with nothing built or installed. */
@Timeout(600)
class DrillIT {

    // Four connections and 10 ms a query, and those four may have begun just as a second ends.
    private static final int CAPACITY = 404;

    /** A line of the drill's table. The outage's peak includes the recovery. */
    private record Figures(int expiryPeak, int outagePeak, int requests) {
        static Figures of(String label, String table) {
            Matcher line = Pattern.compile(label + " +(\\d+)".repeat(4)).matcher(table);
            assertThat(line.find()).as(table).isTrue();
            int[] numbers = IntStream.rangeClosed(1, 4)
                    .mapToObj(line::group)
                    .mapToInt(Integer::parseInt)
                    .toArray();
            return new Figures(numbers[0], Math.max(numbers[1], numbers[2]), numbers[3]);
        }
    }

    @TempDir
    Path folder;

    @Test
    void aShortDrillRunsFromAFreshClone() throws Exception {
        // Skips or fails the test where Redis is not installed.
        RedisServer.start().close();
        Path log = folder.resolve("drill.log");

        Process drill = new ProcessBuilder(
                        FreshClone.ofSample("drill", folder).toString(), "--seconds", "16", "--output", "out/drill.svg")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(drill.waitFor()).as(Files.readString(log)).isZero();
        } finally {
            drill.descendants().forEach(ProcessHandle::destroy);
            drill.destroy();
        }

        String table = Files.readString(log);
        Figures guarded = Figures.of("Guarded cache", table);
        assertThat(guarded.expiryPeak()).as(table).isBetween(1, CAPACITY);
        assertThat(guarded.outagePeak()).as(table).isLessThanOrEqualTo(CAPACITY);
        for (String label : List.of("Fixed TTL", "Jittered TTL")) {
            Figures plain = Figures.of(label, table);
            assertThat(plain.outagePeak()).as(table).isGreaterThan(guarded.outagePeak());
            assertThat(plain.requests()).isEqualTo(guarded.requests()).isEqualTo(16_000);
        }
        var picture = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("out/drill.svg").toFile());
        assertThat(picture.getDocumentElement().getTextContent()).contains("Fixed TTL", "Guarded cache", "Redis down");
    }
}
