package dev.cachelint.errorprone;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.util.Context;
import dev.cachelint.configuration.SearchedConfiguration;
import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.Linter;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Library;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.errorprone.symbols.CompiledFiles;
import dev.cachelint.errorprone.syntax.JavacSource;
import dev.cachelint.errorprone.syntax.Parser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * Analyses the sources on another thread while javac runs processors and attributes. Most of a first analysis goes on
 * loading the engine and parsing, which the real one is then spared. This one must do without javac's symbols, which
 * serve one thread, so its findings and failures are dropped.
 */
final class Rehearsal implements TaskListener {
    private final Context context;
    private final List<JavaFileObject> parsed = new ArrayList<>();
    private final Map<Path, JavacSource> sources = new ConcurrentHashMap<>();
    private @Nullable FutureTask<?> running;
    private boolean begun;
    private volatile boolean ended;

    private Rehearsal(Context context) {
        this.context = context;
    }

    static Rehearsal of(Context context) {
        Rehearsal shared = context.get(Rehearsal.class);
        if (shared == null) {
            shared = new Rehearsal(context);
            context.put(Rehearsal.class, shared);
        }
        return shared;
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE && !begun) {
            parsed.add(event.getSourceFile());
        } else if (event.getKind() == TaskEvent.Kind.ENTER && !begun) {
            begun = true;
            begin();
        }
    }

    /** Code that does not compile never reaches the checks. */
    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.COMPILATION) {
            end();
        }
    }

    private void begin() {
        try {
            SortedMap<Path, String> texts = new TreeMap<>();
            for (JavaFileObject file : parsed) {
                texts.put(CompiledFiles.pathOf(file), file.getCharContent(true).toString());
            }
            Parser parser = new Parser(context);
            running = DeepStack.start(() -> run(texts, parser));
        } catch (IOException | RuntimeException | LinkageError e) {
            // The real analysis meets the same trouble, and reports it.
        }
    }

    private List<Finding> run(SortedMap<Path, String> texts, Parser parser) {
        Policy policy = Policy.find(texts.firstKey());
        if (texts.keySet().stream().noneMatch(policy::covers)) {
            return List.of();
        }
        List<SourceFile> files = new ArrayList<>();
        texts.forEach((path, text) ->
                files.add(sources.computeIfAbsent(path, absent -> new JavacSource(path, text, parser))));
        Codebase codebase = new Codebase(
                files,
                Library.NONE,
                true,
                file -> Dependencies.UNKNOWN,
                new SearchedConfiguration(policy.settings().root()));
        Analysis analysis = Linter.analyse(codebase, policy.settings().knowledge(), () -> ended);
        List<Finding> findings =
                policy.apply(analysis.findings(), policy.allowance()).reported();
        findings.stream().takeWhile(finding -> !ended).forEach(Finding::fix);
        return findings;
    }

    /** Stops it, and waits for that, since two threads that initialise the same classes can block each other. */
    void end() {
        ended = true;
        try {
            if (running != null) {
                running.get();
            }
        } catch (ExecutionException e) {
            // It was stopped halfway, or met what the real analysis will report.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** After {@link #end}: the file as far as it was parsed. A fault may concern a file that need not be parsed. */
    @Nullable
    JavacSource take(Path path) {
        JavacSource source = sources.remove(path);
        return source == null || source.fault().isPresent() ? null : source;
    }
}
