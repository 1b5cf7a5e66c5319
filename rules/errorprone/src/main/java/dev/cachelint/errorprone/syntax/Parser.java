package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.code.Preview;
import com.sun.tools.javac.code.Source;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.util.Context;
import dev.cachelint.engine.syntax.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/** javac's parser in a compiler of its own, so that the user's compilation sees no second warning or event. */
public final class Parser {
    // Never -XDuseUnsharedTable: a second kind of name would make the JVM throw away much of javac's compiled code.
    private final List<String> options = new ArrayList<>(List.of("-proc:none", "-XDallowStringFolding=false"));

    private final List<Diagnostic<? extends JavaFileObject>> diagnostics = new ArrayList<>();
    private @Nullable JavacTask task;

    /** Reads the newest Java that this JDK knows. */
    public Parser() {}

    /** Reads the same Java as a compilation does. */
    public Parser(Context compilation) {
        options.addAll(List.of("-source", Source.instance(compilation).name));
        if (Preview.instance(compilation).isEnabled()) {
            options.add("--enable-preview");
        }
    }

    /** Throws an {@link IllegalArgumentException} at a syntax error. */
    synchronized Unit parse(Path path, String text) {
        if (task == null) {
            task = JavacTool.create().getTask(null, null, diagnostics::add, options, null, null);
        }
        diagnostics.clear();
        // JavacTask.parse would need a new compiler for each file.
        CompilationUnitTree tree = JavaCompiler.instance(((BasicJavacTask) task).getContext())
                .parse(new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                        return text;
                    }
                });
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                throw new IllegalArgumentException(
                        "line " + diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT));
            }
        }
        return new Declarations(new Positions(text, tree, Trees.instance(task).getSourcePositions()), this).unit(tree);
    }
}
