package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.source.ConfiguredValue;
import dev.cachelint.engine.source.SourceFile;
import java.nio.file.Path;
import java.util.List;

/** Which modules can run together, judged without a build tool: any two, unless each starts an application of its own. */
public final class Applications {
    private final Program program;
    private final Memo<Path, Path> modules;
    private final Memo<Path, Boolean> starting;

    public Applications(Program program) {
        this.program = program;
        this.modules =
                program.revisions().compared(file -> program.configuration().moduleOf(file));
        this.starting = program.revisions()
                .compared(module -> program.filesMentioning(TypeGroup.APPLICATION).stream()
                        .map(this::moduleOf)
                        .anyMatch(module::equals));
    }

    public Path moduleOf(SourceFile file) {
        return modules.of(file.path());
    }

    public boolean mayRunTogether(Path one, Path other) {

        return one.equals(other) || !starting.of(one) || !starting.of(other);
    }

    /** The modules with configuration files that a module's code may run with. */
    public List<Path> configuring(Path module) {
        return program.configuration().modules().stream()
                .filter(other -> mayRunTogether(module, other))
                .toList();
    }

    /** The module's own values, else those of the modules that it may run with. */
    public List<ConfiguredValue> valuesFor(Path module, String name) {
        List<ConfiguredValue> own = program.configuration().values(module, name);
        return !own.isEmpty()
                ? own
                : configuring(module).stream()
                        .flatMap(other -> program.configuration().values(other, name).stream())
                        .toList();
    }

    public boolean isReadable(Path module) {
        return configuring(module).stream().allMatch(program.configuration()::isReadable);
    }
}
