package dev.cachelint.errorprone.harness;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One run of javac on a workspace. Lombok takes part if a source names it. */
public final class Javac {
    private final Workspace workspace;
    private final List<String> options = new ArrayList<>(List.of("-Xmaxerrs", "9999", "-Xmaxwarns", "9999"));
    private final List<Path> plugins = new ArrayList<>(Checkout.jars("lombok"));
    private Toolchain toolchain = Toolchain.OLDEST;
    private List<Path> sources;
    private List<Path> classpath;
    private String output = "target/classes";
    private String encoding = "UTF-8";
    private String policy = "simple";

    Javac(Workspace workspace) {
        this.workspace = workspace;
        this.sources = workspace.javaFiles("");
        this.classpath = workspace.clients().classpath();
    }

    public Javac on(Toolchain other) {
        toolchain = other;
        return this;
    }

    /** Only these files and folders, by their paths from the root and in this order. */
    public Javac only(String... paths) {
        sources = Stream.of(paths)
                .flatMap(path -> workspace.javaFiles(path).stream())
                .toList();
        return this;
    }

    public Javac classpath(List<Path> entries) {
        classpath = entries;
        return this;
    }

    /** Adds a folder of the workspace to the classpath. */
    public Javac seeing(String folder) {
        return classpath(
                Stream.concat(classpath.stream(), Stream.of(workspace.root().resolve(folder)))
                        .toList());
    }

    /** Adds a folder of the workspace to the processor path. */
    public Javac plugin(String folder) {
        plugins.add(workspace.root().resolve(folder));
        return this;
    }

    public Javac into(String folder) {
        output = folder;
        return this;
    }

    public Javac encoding(String name) {
        encoding = name;
        return this;
    }

    public Javac compilePolicy(String name) {
        policy = name;
        return this;
    }

    public Javac options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    /** Without Error Prone. */
    public Outcome compile() {
        return run(List.of());
    }

    /** With our checks and none of Error Prone's own. */
    public Outcome check(String... flags) {
        return errorProne(Stream.concat(Stream.of("-XepDisableAllChecks", "-Xep:CacheLint"), Stream.of(flags))
                .toArray(String[]::new));
    }

    /** With Error Prone as it comes, but for these flags. */
    public Outcome errorProne(String... flags) {
        return run(List.of(
                "-XDcompilePolicy=" + policy,
                "--should-stop=ifError=FLOW",
                "-XDaddTypeAnnotationsToSymbol=true",
                ("-Xplugin:ErrorProne " + String.join(" ", flags)).strip()));
    }

    private Outcome run(List<String> plugin) {
        boolean lombok = sources.stream()
                .anyMatch(file -> workspace.read(workspace.relative(file)).contains("lombok"));
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(plugin);
        arguments.addAll(List.of(
                "-encoding", encoding, "-d", workspace.root().resolve(output).toString()));
        arguments.addAll(List.of("-classpath", Checkout.searchPath(classpath)));
        // Error Prone and the checks are on the compiler's own classpath, where they stay warm between tests.
        arguments.addAll(List.of("-processorpath", Checkout.searchPath(plugins)));
        if (!lombok) {
            arguments.add("-proc:none");
        }
        sources.forEach(file -> arguments.add(file.toString()));
        StringWriter printed = new StringWriter();
        int status = toolchain.javac(arguments, printed);
        return new Outcome(workspace, status, printed.toString());
    }
}
