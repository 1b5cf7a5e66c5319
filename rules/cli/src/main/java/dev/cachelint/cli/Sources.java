package dev.cachelint.cli;

import dev.cachelint.scanner.Target;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of every command that reads Java files. */
public final class Sources {
    @Parameters(paramLabel = "PATH", description = "Files and folders. Default: the current folder.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Encoding of the sources. Default: that of the settings or the build file, else UTF-8.")
    private @Nullable Charset encoding;

    public Sources() {}

    Sources(List<Path> paths) {
        this.paths = paths;
    }

    /** The folder that reported paths are relative to. */
    public static Path currentFolder() {
        return Path.of("").toAbsolutePath();
    }

    /** Reads the projects and does the work on each, with progress on a terminal. */
    public <T> List<T> each(PrintWriter err, Function<Target, T> work) {
        List<Path> named = paths.isEmpty() ? List.of(currentFolder()) : paths;
        for (Path path : named) {
            if (!Files.exists(path)) {
                throw new CannotRun(path + " does not exist");
            }
        }
        try (Progress progress = new Progress(err, Terminal.wantsProgress())) {
            progress.start();
            List<Target> targets = Target.open(
                    named,
                    reader -> reader.encoding(Optional.ofNullable(encoding)).onFile(progress::fileRead));
            if (targets.stream().noneMatch(Target::holdsJava)) {
                throw new CannotRun(
                        "no Java file in " + named.stream().map(Path::toString).collect(Collectors.joining(", ")));
            }
            progress.analysing(targets);
            return targets.stream().map(work).toList();
        }
    }
}
