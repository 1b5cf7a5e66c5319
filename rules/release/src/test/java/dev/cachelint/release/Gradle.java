package dev.cachelint.release;

import dev.cachelint.maven.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** A real Gradle with an empty home of its own, which finds our artifacts only in the release. */
enum Gradle {
    V8,
    V9;

    private static final Map<Gradle, ProcessCommand> STARTED = new EnumMap<>(Gradle.class);

    /** With the configuration cache, unless the arguments turn it off. They are separated by spaces. */
    Build run(Path folder, String arguments) throws IOException, InterruptedException {
        if (!STARTED.containsKey(this)) {
            STARTED.put(this, prepare());
        }
        return STARTED.get(this).run(folder, arguments);
    }

    private ProcessCommand prepare() throws IOException, InterruptedException {
        String variable = "CACHELINT_GRADLE_" + name().substring(1);
        String program = System.getenv(variable);
        Released.need(program != null, variable + " does not name a gradle program; .ci/run installs one");
        Path home = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "gradle-home");
        Files.writeString(home.resolve("gradle.properties"), """
                org.gradle.configuration-cache=true
                org.gradle.parallel=true
                org.gradle.warning.mode=fail
                org.gradle.vfs.watch=false
                org.gradle.daemon.idletimeout=300000
                org.gradle.jvmargs=-Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
                """);
        Files.writeString(home.resolve("init.gradle"), """
                beforeSettings { settings ->
                    [settings.pluginManagement.repositories, settings.dependencyResolutionManagement.repositories].each { all ->
                        all.exclusiveContent {
                            forRepository { all.maven { url = new URI('%s') } }
                            filter { includeGroup 'dev.cachelint' }
                        }
                    }
                }
                """.formatted(
                        Released.get().repository().toUri()));
        return ProcessCommand.of(program, "--console=plain").with("GRADLE_USER_HOME", home);
    }

    /** Only those of the tests' own homes. */
    static void stopDaemons() throws IOException, InterruptedException {
        for (ProcessCommand gradle : STARTED.values()) {
            gradle.run(Path.of("target"), "--stop");
        }
    }
}
