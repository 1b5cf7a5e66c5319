package dev.cachelint.scanner;

import dev.cachelint.configuration.ConfigurationFiles;
import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.Linter;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.scanner.syntax.JavaSource;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Reads every Java file below a project's root, in parallel. Not for sharing between threads. */
public final class ProjectReader {
    private final Policy policy;
    private List<SourceSet> sourceSets = List.of();
    private List<Path> named = List.of();
    private Optional<Charset> encoding = Optional.empty();
    private Runnable onFile = () -> {};
    private Function<Codebase, Analysis> linter;

    public ProjectReader(Policy policy) {
        this.policy = policy;
        this.linter = codebase -> Linter.analyse(codebase, policy.settings().knowledge());
    }

    /** What a build tool knows. Files that are in none of these folders are still found below the root. */
    public ProjectReader sourceSets(List<SourceSet> sets) {
        sourceSets = List.copyOf(sets);
        return this;
    }

    /** Paths to read even if they lie in a hidden or output folder. */
    public ProjectReader including(List<Path> paths) {
        named = paths.stream().map(Project::absolute).toList();
        return this;
    }

    /** An encoding that wins over the settings and the build files. */
    public ProjectReader encoding(Optional<Charset> forced) {
        encoding = forced;
        return this;
    }

    /** Called after each file is read, from any thread. */
    public ProjectReader onFile(Runnable listener) {
        onFile = listener;
        return this;
    }

    /**
     * For a chain of snapshots: each analysis builds on the one before. While the test
     * holds, an analysis throws a {@code CancellationException}.
     */
    public ProjectReader forEditor(BooleanSupplier isCancelled) {
        linter = new Linter(policy.settings().knowledge(), isCancelled)::analyse;
        return this;
    }

    public Project read() {
        Layout layout = new Layout(policy.settings(), sourceSets, encoding);
        List<CompletableFuture<JavaSource>> reads = new ArrayList<>();
        List<Path> skipped = new ArrayList<>();
        List<Path> others = new ArrayList<>(named);
        List<Path> compiled = sourceSets.stream().map(SourceSet::folder).toList();
        others.addAll(compiled);
        ExecutorService readers =
                Executors.newFixedThreadPool(Math.min(8, Runtime.getRuntime().availableProcessors()));
        try {
            SourceWalk walk = new SourceWalk(policy.settings(), compiled, file -> {
                if (layout.isRead(file)) {
                    reads.add(CompletableFuture.supplyAsync(() -> read(file, layout), readers));
                } else {
                    skipped.add(file);
                }
            });
            walk.walk(others);
            List<JavaSource> files = reads.stream()
                    .map(CompletableFuture::join)
                    .sorted(Project.BY_PATH)
                    .toList();
            return new Project(
                    policy,
                    layout,
                    files,
                    Codebase.indexOf(files),
                    ConfigurationFiles.of(policy.settings().root(), walk.configurationFiles()),
                    new Project.Unread(skipped, walk.nestedRoots(), walk.failures()),
                    linter);
        } finally {
            readers.shutdownNow();
        }
    }

    private JavaSource read(Path file, Layout layout) {
        JavaSource source = JavaSource.read(file, layout.encoding(file));
        onFile.run();
        return source;
    }
}
