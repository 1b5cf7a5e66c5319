package dev.cachelint.errorprone.mutation;

import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import spoon.Launcher;
import spoon.compiler.Environment;
import spoon.reflect.declaration.CtType;
import spoon.support.StandardEnvironment;

/** A project as Spoon reads it, against the real client jars. */
final class Model {
    private Model() {}

    /** Spoon's compiler still reads the jars. Mirroring a class as large as Jedis by reflection takes it seconds. */
    @SuppressWarnings("serial")
    private static final class WithoutReflection extends StandardEnvironment {
        @Override
        public ClassLoader getInputClassLoader() {
            return ClassLoader.getPlatformClassLoader();
        }
    }

    /** The first type of each file. */
    static List<CtType<?>> typesOf(Workspace project) {
        Launcher launcher = new Launcher() {
            @Override
            public Environment createEnvironment() {
                return new WithoutReflection();
            }
        };
        launcher.getEnvironment().setComplianceLevel(17);
        launcher.getEnvironment().setCommentEnabled(false);
        // The members that Lombok writes are missing.
        launcher.getEnvironment().setNoClasspath(true);
        launcher.getEnvironment()
                .setSourceClasspath(project.clients().classpath().stream()
                        .map(Path::toString)
                        .toArray(String[]::new));
        project.javaFiles("").forEach(file -> launcher.addInputResource(file.toString()));
        return launcher.buildModel().getAllTypes().stream()
                .filter(type -> type.getPosition()
                                .getCompilationUnit()
                                .getDeclaredTypes()
                                .indexOf(type)
                        == 0)
                .sorted(Comparator.comparing(CtType::getQualifiedName))
                .toList();
    }
}
