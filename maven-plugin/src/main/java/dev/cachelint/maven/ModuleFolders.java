package dev.cachelint.maven;

import dev.cachelint.worker.SourceFolder;
import dev.cachelint.worker.SourceFolder.Contents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Where a module keeps its Java files, and in which encoding. */
final class ModuleFolders {
    private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    private static final String BUILD_HELPER = "org.codehaus.mojo:build-helper-maven-plugin";

    private final MavenProject module;

    ModuleFolders(MavenProject module) {
        this.module = module;
    }

    Path base() {
        return module.getBasedir().toPath().toAbsolutePath().normalize();
    }

    boolean hasSources() {
        return all().stream().anyMatch(folder -> Files.isDirectory(folder.path()));
    }

    List<SourceFolder> all() {
        Path output = resolve(module.getBuild().getDirectory());
        Map<Path, Contents> folders = new LinkedHashMap<>();
        roots(module.getCompileSourceRoots(), "add-source")
                .forEach(root -> folders.put(root, root.startsWith(output) ? Contents.GENERATED : Contents.MAIN));
        if (resolve(module.getBuild().getSourceDirectory()).startsWith(output)) {
            // The compiler is given a processed copy, as by delombok. People edit the original.
            folders.put(resolve("src/main/java"), Contents.MAIN);
        }
        roots(module.getTestCompileSourceRoots(), "add-test-source")
                .filter(root -> !root.startsWith(output))
                .forEach(root -> folders.putIfAbsent(root, Contents.TEST));
        folders.putIfAbsent(output.resolve("generated-sources"), Contents.GENERATED);
        new ArrayList<>(module.getResources())
                .stream()
                        .filter(resource -> resource.getDirectory() != null)
                        .forEach(resource -> folders.putIfAbsent(resolve(resource.getDirectory()), Contents.RESOURCES));
        List<SourceFolder> all = new ArrayList<>();
        folders.forEach((folder, contents) -> all.add(new SourceFolder(folder, contents, encoding(contents))));
        return all;
    }

    /** The build helper has not run when a goal comes from the command line, so its folders are read from the POM. */
    private Stream<Path> roots(List<String> known, String helperGoal) {
        List<String> added = new PluginConfiguration(module).items(BUILD_HELPER, helperGoal, "sources");
        // A copy, since in a parallel build the module's own thread may be adding a root.
        return Stream.concat(new ArrayList<>(known).stream(), added.stream()).map(this::resolve);
    }

    private Path resolve(String folder) {
        return base().resolve(folder).normalize();
    }

    private @Nullable String encoding(Contents contents) {
        String execution = contents == Contents.TEST ? "default-testCompile" : "default-compile";
        String name = new PluginConfiguration(module)
                .value(COMPILER, execution, "encoding")
                .orElse(module.getProperties().getProperty("project.build.sourceEncoding", ""))
                .trim();
        return name.isEmpty() ? null : name;
    }
}
