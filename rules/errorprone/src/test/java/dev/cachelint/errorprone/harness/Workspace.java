package dev.cachelint.errorprone.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.Report;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project in a test's own folder. It always has a settings file, which makes the folder its root. */
public final class Workspace {
    private static final Pattern MARKER = Pattern.compile("// expect: (.+)");

    private final Path root;

    public Workspace(Path root) {
        this.root = root;
        settings("");
    }

    public Path root() {
        return root;
    }

    public Workspace settings(String text) {
        return write(Settings.FILE_NAME, text);
    }

    public Workspace write(String path, String text) {
        return write(path, text.getBytes(UTF_8));
    }

    public Workspace write(String path, byte[] bytes) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.write(root.resolve(path), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public byte[] bytes(String path) {
        return bytes(root.resolve(path));
    }

    private static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String path) {
        return new String(bytes(path), UTF_8);
    }

    /** Adds all that is in a folder but the output of a build. */
    public Workspace copy(Path folder) {
        for (Path child : filesIn(folder)) {
            if (!isBuildOutput(folder, child)) {
                write(folder.relativize(child).toString(), bytes(child));
            }
        }
        return this;
    }

    private static boolean isBuildOutput(Path top, Path file) {
        return !file.equals(top)
                && ((file.endsWith("target") && Files.exists(file.resolveSibling("pom.xml")))
                        || isBuildOutput(top, file.getParent()));
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The Java files in a folder, or the one file, at a path from the root. */
    public List<Path> javaFiles(String path) {
        return filesIn(root.resolve(path)).stream()
                .filter(file -> file.toString().endsWith(".java"))
                .toList();
    }

    /** What a line {@code old} or {@code new} in {@code dependencies.txt} asks for, else the common versions. */
    public Clients clients() {
        List<String> lines = Files.exists(root.resolve("dependencies.txt"))
                ? read("dependencies.txt").lines().map(String::strip).toList()
                : List.of();
        return lines.contains("old") ? Clients.OLD : lines.contains("new") ? Clients.NEW : Clients.COMMON;
    }

    /** What the markers say. */
    public List<Hit> expected() {
        List<Hit> hits = new ArrayList<>();
        for (Path file : javaFiles("")) {
            List<String> lines = read(relative(file)).lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                Matcher marker = MARKER.matcher(lines.get(i));
                for (String rule : marker.find() ? List.of(marker.group(1).split(",")) : List.<String>of()) {
                    hits.add(new Hit(relative(file), i + 1, rule.strip()));
                }
            }
        }
        return hits;
    }

    /** What the scanner reports. It fails the test if a file could not be checked. */
    public List<Hit> scan() {
        Report report = Project.open(root).check(List.of(root));
        assertThat(report.isComplete()).as("%s", report.notices()).isTrue();
        return report.diagnostics().stream()
                .map(found -> new Hit(
                        relative(found.place().path()),
                        found.place().line(),
                        found.finding().rule().id()))
                .toList();
    }

    /** A compilation of all the Java files against {@link #clients}. */
    public Javac javac() {
        return new Javac(this);
    }

    String relative(Path file) {
        return root.relativize(file).toString().replace(File.separatorChar, '/');
    }
}
