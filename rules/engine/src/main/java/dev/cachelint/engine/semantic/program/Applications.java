package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.ConfiguredValue;
import dev.cachelint.engine.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which modules can run together, judged without a build tool: any two, unless each starts an application of its own. */
public final class Applications {
    private final Program program;
    private final Configuration configuration;
    private @Nullable Set<Path> starting;

    public Applications(Program program) {
        this.program = program;
        this.configuration = program.codebase().configuration();
    }

    public Path moduleOf(SourceFile file) {
        return configuration.moduleOf(file.path());
    }

    public boolean mayRunTogether(Path one, Path other) {
        if (starting == null) {
            starting = program.filesMentioning(TypeGroup.APPLICATION).stream()
                    .map(this::moduleOf)
                    .collect(Collectors.toSet());
        }
        return one.equals(other) || !starting.contains(one) || !starting.contains(other);
    }

    /** The modules with configuration files that a module's code may run with. */
    public List<Path> configuring(Path module) {
        return configuration.modules().stream()
                .filter(other -> mayRunTogether(module, other))
                .toList();
    }

    /** The module's own values, else those of the modules that it may run with. */
    public List<ConfiguredValue> valuesFor(Path module, String name) {
        List<ConfiguredValue> own = configuration.values(module, name);
        return !own.isEmpty()
                ? own
                : configuring(module).stream()
                        .flatMap(other -> configuration.values(other, name).stream())
                        .toList();
    }

    public boolean isReadable(Path module) {
        return configuring(module).stream().allMatch(configuration::isReadable);
    }
}
