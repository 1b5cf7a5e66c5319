package dev.cachelint.errorprone.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.util.Context;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** A compilation that stops before it writes anything, for tests that look at its symbols. */
public record Symbols(JavacTask task) {
    public static Symbols of(List<Path> classpath, List<Path> sources, String... more) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        List<String> options = new ArrayList<>(List.of("-proc:none", "-classpath", Checkout.searchPath(classpath)));
        options.addAll(List.of(more));
        Iterable<? extends JavaFileObject> files =
                compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
        JavacTask task = (JavacTask) compiler.getTask(null, null, null, options, null, files);
        // The first search makes javac enter the sources.
        assertThat(task.getElements().getTypeElement("java.lang.Object")).isNotNull();
        return new Symbols(task);
    }

    public Context context() {
        return ((BasicJavacTask) task).getContext();
    }

    public Elements elements() {
        return task.getElements();
    }
}
