package dev.cachelint.scanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.engine.source.Dependencies;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What each file's place says about it: its module, its encoding, and whether it is read at all. */
final class Layout {
    private final Settings settings;
    private final List<SourceSet> sourceSets;
    private final Optional<Charset> forcedEncoding;
    private final Map<Path, BuildFile> modules = new ConcurrentHashMap<>();

    Layout(Settings settings, List<SourceSet> sourceSets, Optional<Charset> forcedEncoding) {
        this.settings = settings;
        // Innermost first, since one may lie in another.
        this.sourceSets = sourceSets.stream()
                .sorted(Comparator.comparingInt(set -> -set.folder().getNameCount()))
                .toList();
        this.forcedEncoding = forcedEncoding;
    }

    static boolean isJava(Path file) {
        String name = String.valueOf(file.getFileName());
        // Editors and macOS leave hidden companions beside real files.
        return name.endsWith(".java") && !name.startsWith(".");
    }

    boolean isRead(Path file) {
        return sourceSet(file)
                .map(SourceSet::origin)
                .orElseGet(() -> Origin.of(settings.root(), file))
                .isCheckedBy(settings);
    }

    Charset encoding(Path file) {
        return forcedEncoding
                .or(settings::encoding)
                .or(() -> sourceSet(file).flatMap(SourceSet::encoding))
                .or(() -> module(file).encoding())
                .orElse(UTF_8);
    }

    /** What the settings, the build tool and the build file say that the file's module has. */
    Dependencies declaredDependencies(Path file) {
        return settings.dependencies(file)
                .and(sourceSet(file).map(SourceSet::dependencies).orElse(Dependencies.UNKNOWN))
                .and(module(file).dependencies());
    }

    BuildFile module(Path file) {
        Path folder = file.getParent();
        if (folder == null) {
            return BuildFile.none(settings.root());
        }
        BuildFile module = modules.get(folder);
        if (module == null) {
            BuildFile outer = module(folder);
            module = BuildFile.in(folder, outer).orElse(outer);
            modules.put(folder, module);
        }
        return module;
    }

    private Optional<SourceSet> sourceSet(Path file) {
        for (SourceSet set : sourceSets) {
            if (file.startsWith(set.folder())) {
                return Optional.of(set);
            }
        }
        return Optional.empty();
    }
}
