package dev.cachelint.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The projects that tests build, always in a copy. */
public final class Projects {
    static final Path SAMPLES = Path.of("../samples");
    static final Path FIXTURES = Path.of("src/it");

    private static final Pattern MARKER = Pattern.compile("// expect: (.+)");

    private Projects() {}

    public static void copy(Path from, Path to) throws IOException {
        for (Path file : files(from)) {
            Path copy = to.resolve(file);
            Files.createDirectories(copy.getParent());
            Files.copy(from.resolve(file), copy, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Relative to the folder, and without build output. */
    public static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .filter(file -> !file.toString().matches("(.*[/\\\\])?(target|build|\\.gradle)[/\\\\].*"))
                    .sorted()
                    .toList();
        }
    }

    /** What the markers below a folder expect, in {@link Build}'s notation. */
    public static List<String> expected(Path folder) throws IOException {
        List<String> findings = new ArrayList<>();
        for (Path file : files(folder)) {
            List<String> lines = Files.readAllLines(folder.resolve(file), ISO_8859_1);
            for (int i = 0; i < lines.size() && file.toString().endsWith(".java"); i++) {
                Matcher marker = MARKER.matcher(lines.get(i));
                String place = file.getFileName() + ":" + (i + 1) + " ";
                if (marker.find()) {
                    Stream.of(marker.group(1).split("[, ]+")).forEach(rule -> findings.add(place + rule));
                }
            }
        }
        assertThat(findings).as("markers in " + folder).isNotEmpty();
        return findings;
    }

    static void replace(Path file, String old, String replacement) throws IOException {
        String text = Files.readString(file);
        assertThat(text).contains(old);
        Files.writeString(file, text.replace(old, replacement));
    }
}
