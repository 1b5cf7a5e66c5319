package dev.cachelint.errorprone;

import com.google.common.base.Suppliers;
import com.sun.tools.javac.code.Symbol.ModuleSymbol;
import com.sun.tools.javac.util.Context;
import dev.cachelint.configuration.SearchedConfiguration;
import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.Linter;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.errorprone.symbols.Classpath;
import dev.cachelint.errorprone.symbols.CompiledFiles;
import dev.cachelint.errorprone.symbols.Features;
import dev.cachelint.errorprone.symbols.SymbolLibrary;
import dev.cachelint.errorprone.syntax.JavacSource;
import dev.cachelint.errorprone.syntax.Parser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.tools.JavaFileObject;

/** One run of the engine over all the files of a compilation. It keeps only the outcome. */
final class SharedAnalysis {
    private final Set<Path> included;
    private final Map<Path, List<Finding>> findings = new HashMap<>();
    private final Map<Path, Throwable> faults = new HashMap<>();

    SharedAnalysis(Context context, ModuleSymbol module, Settings settings) {
        CompiledFiles compiled = new CompiledFiles(context);
        included = compiled.byPath().keySet();
        List<JavacSource> sources = read(compiled, new Parser(context));
        Classpath classpath = new Classpath(context, module);
        Supplier<Dependencies> dependencies = Suppliers.memoize(() -> Features.on(classpath));
        try {
            Codebase codebase = new Codebase(
                    List.<SourceFile>copyOf(sources),
                    new SymbolLibrary(classpath, compiled),
                    faults.isEmpty() && compiled.areWholeModule(),
                    file -> dependencies.get(),
                    new SearchedConfiguration(settings.root()));
            keep(Linter.analyse(codebase, settings.knowledge()));
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            included.forEach(path -> faults.put(path, e));
        }
        sources.forEach(source -> source.fault().ifPresent(cause -> faults.put(source.path(), cause)));
    }

    private List<JavacSource> read(CompiledFiles compiled, Parser parser) {
        List<JavacSource> sources = new ArrayList<>();
        for (Map.Entry<Path, JavaFileObject> file : compiled.byPath().entrySet()) {
            try {
                // javac has already reported what it could not decode.
                String text = file.getValue().getCharContent(true).toString();
                sources.add(new JavacSource(file.getKey(), text, parser));
            } catch (IOException | RuntimeException e) {
                faults.put(file.getKey(), e);
            }
        }
        return sources;
    }

    private void keep(Analysis analysis) {
        for (Finding finding : analysis.findings()) {
            findings.computeIfAbsent(finding.location().file().path(), path -> new ArrayList<>())
                    .add(finding);
        }
        analysis.failures().forEach(failure -> faults.put(failure.file().path(), failure.cause()));
    }

    boolean includes(Path file) {
        return included.contains(file);
    }

    /** Whether the file was analysed and there is nothing to say of it, whatever the settings are. */
    boolean passed(Path file) {
        return includes(file) && !findings.containsKey(file) && !faults.containsKey(file);
    }

    List<Finding> findingsIn(Path file) {
        return findings.getOrDefault(file, List.of());
    }

    Optional<Throwable> faultIn(Path file) {
        return Optional.ofNullable(faults.get(file));
    }
}
