package dev.cachelint.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.maven.Projects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The build takes the version from one property. What users copy has to spell it out, and must not fall behind. */
class PinnedVersionsIT {
    private static final Pattern PINNED = Pattern.compile(
            "(?i)cache[-_]?lint[\\w.-]*?(?:</artifactId>\\s*<version>|\\.version>|['\")]+ version ['\"]|@v|\\s+rev: v|[-:/=])"
                    + "(\\d+\\.\\d+\\.\\d+)");

    @Test
    void theManualAndTheSamplesNameThisVersion() throws IOException {
        List<Path> files = new ArrayList<>(List.of(Released.CHECKOUT.resolve("README.md")));
        for (String name : List.of("docs", "samples", "maven-plugin/src/it")) {
            Path folder = Released.CHECKOUT.resolve(name);
            Projects.files(folder).forEach(file -> files.add(folder.resolve(file)));
        }
        List<String> pins = new ArrayList<>();
        for (Path file : files) {
            if (file.toString().matches(".*\\.(md|xml|pom|gradle|kts)")) {
                PINNED.matcher(Files.readString(file)).results().forEach(pin -> pins.add(file + " " + pin.group(1)));
            }
        }

        assertThat(pins).isNotEmpty().allMatch(pin -> pin.endsWith(" " + Released.VERSION));
    }
}
