package dev.cachelint.maven;

import dev.cachelint.engine.policy.settings.Origin;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;

/** Where a module keeps its Java files, and in which encoding. */
record SourceFolders(MavenProject module) {
    private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    private static final String BUILD_HELPER = "org.codehaus.mojo:build-helper-maven-plugin";

    Path base() {
        return module.getBasedir().toPath().toAbsolutePath().normalize();
    }

    /** The folders that are on disk, with what each holds. */
    Map<Path, Origin> existing() {
        Path output = resolve(module.getBuild().getDirectory());
        Map<Path, Origin> folders = new LinkedHashMap<>();
        roots(module.getCompileSourceRoots(), "add-source")
                .forEach(root -> folders.put(root, root.startsWith(output) ? Origin.GENERATED : Origin.MAIN));
        if (resolve(module.getBuild().getSourceDirectory()).startsWith(output)) {
            // The compiler is given a processed copy, as by delombok. People edit the original.
            folders.put(resolve("src/main/java"), Origin.MAIN);
        }
        roots(module.getTestCompileSourceRoots(), "add-test-source")
                .filter(root -> !root.startsWith(output))
                .forEach(root -> folders.putIfAbsent(root, Origin.TEST));
        folders.putIfAbsent(output.resolve("generated-sources"), Origin.GENERATED);
        folders.keySet().removeIf(folder -> !Files.isDirectory(folder));
        return folders;
    }

    /** The build helper has not run when a goal comes from the command line, so its folders are read from the POM. */
    private Stream<Path> roots(List<String> known, String helperGoal) {
        List<String> added = new PluginConfiguration(module).items(BUILD_HELPER, helperGoal, "sources");
        // A copy, since in a parallel build the module's own thread may be adding a root.
        return Stream.concat(List.copyOf(known).stream(), added.stream()).map(this::resolve);
    }

    private Path resolve(String folder) {
        return base().resolve(folder).normalize();
    }

    /** The one that the compiler is given. */
    Optional<Charset> encoding(Origin origin) throws MojoFailureException {
        String execution = origin == Origin.TEST ? "default-testCompile" : "default-compile";
        Optional<String> name = new PluginConfiguration(module)
                .value(COMPILER, execution, "encoding")
                .or(() -> Optional.ofNullable(module.getProperties().getProperty("project.build.sourceEncoding")))
                .filter(value -> !value.isBlank());
        try {
            return name.map(Charset::forName);
        } catch (IllegalArgumentException e) {
            throw new MojoFailureException(module.getFile() + " declares the source encoding \"" + name.orElseThrow()
                    + "\", which is unknown");
        }
    }

    /** Whether this is the nearest module above a file, which need not exist. */
    boolean isNearestTo(Path file) {
        Path base = base();
        for (Path folder = file.getParent(); folder != null && folder.startsWith(base); folder = folder.getParent()) {
            if (folder.equals(base) || Files.exists(folder.resolve("pom.xml"))) {
                return folder.equals(base);
            }
        }
        return false;
    }
}
