package dev.cachelint.scanner.analysis;

import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.Linter;
import dev.cachelint.engine.knowledge.KeyPatterns;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Library;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.syntax.JavaSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Files in memory, for what fixtures cannot show: code that does not compile, and several modules. */
final class Sources {
    private final List<SourceFile> files = new ArrayList<>();

    Sources with(String path, String text) {
        files.add(JavaSource.of(Path.of("/project", path), text));
        return this;
    }

    Analysis analyse(String... rows) {
        return Linter.analyse(
                codebase(),
                new Knowledge(Stream.of(rows).map(Row::parse).toList(), List.of(), KeyPatterns.NONE, KeyPatterns.NONE));
    }

    Codebase codebase() {
        return new Codebase(files, Library.NONE, true, file -> Dependencies.UNKNOWN, Configuration.NONE);
    }

    /** Such as {@code Shop.java:4 FixedTtl}; a failure of the analysis shows too. */
    static List<String> lines(Analysis analysis) {
        return Stream.concat(
                        analysis.findings().stream()
                                .map(finding -> finding.location().file().path().getFileName() + ":"
                                        + LineRange.of(finding.location()).line() + " "
                                        + finding.rule().id()),
                        analysis.failures().stream().map(failure -> failure.reason()))
                .toList();
    }
}
