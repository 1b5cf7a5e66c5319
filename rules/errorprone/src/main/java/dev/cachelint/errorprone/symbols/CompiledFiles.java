package dev.cachelint.errorprone.symbols;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.PackageSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.comp.Check;
import com.sun.tools.javac.util.Context;
import dev.cachelint.engine.index.Vocabulary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** The source files that javac is compiling, and how much of their module they are. */
public final class CompiledFiles {
    private static final List<String> TYPE_KEYWORDS = List.of("class", "interface", "enum", "record");

    private final JavaFileManager fileManager;
    private final SortedMap<Path, JavaFileObject> files = new TreeMap<>();
    private final Set<Path> sourceRoots = new HashSet<>();

    /** It goes by symbols, which outlive the trees of a file that is already compiled. */
    public CompiledFiles(Context context) {
        fileManager = context.get(JavaFileManager.class);
        Check check = Check.instance(context);
        for (ClassSymbol type : Symtab.instance(context).getAllClasses()) {
            if (type.sourcefile != null
                    && type.owner instanceof PackageSymbol owner
                    && check.getCompiled(type) != null) {
                Path path = pathOf(type.sourcefile);
                files.put(path, type.sourcefile);
                addRoot(path, owner);
            }
        }
    }

    /** Absolute and normalised. A file that lives in memory or in a jar gets a path that names it. */
    public static Path pathOf(JavaFileObject file) {
        URI uri = file.toUri();
        Path path = "file".equals(uri.getScheme())
                ? Path.of(uri)
                : Path.of(uri.getSchemeSpecificPart().replace(':', '/'));
        return path.toAbsolutePath().normalize();
    }

    private void addRoot(Path file, PackageSymbol owner) {
        Path root = file.getParent();
        for (PackageSymbol part = owner; root != null && !part.fullname.isEmpty(); part = (PackageSymbol) part.owner) {
            if (!root.endsWith(part.name.toString())) {
                // Its folders do not follow its package, so only its neighbours are known to belong with it.
                sourceRoots.add(file.getParent());
                return;
            }
            root = root.getParent();
        }
        if (root != null) {
            sourceRoots.add(root);
        }
    }

    public SortedMap<Path, JavaFileObject> byPath() {
        return Collections.unmodifiableSortedMap(files);
    }

    /** False when the source folders hold a class that is not being compiled, as in an incremental build. */
    public boolean areWholeModule() {
        try {
            for (Path root : sourceRoots) {
                try (Stream<Path> found = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                    if (found.anyMatch(this::isLeftOut)) {
                        return false;
                    }
                }
            }
            if (fileManager.hasLocation(StandardLocation.SOURCE_PATH)) {
                Set<JavaFileObject.Kind> sources = Set.of(JavaFileObject.Kind.SOURCE);
                for (JavaFileObject file : fileManager.list(StandardLocation.SOURCE_PATH, "", sources, true)) {
                    if (isLeftOut(pathOf(file))) {
                        return false;
                    }
                }
            }
            return true;
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    private boolean isLeftOut(Path file) {
        String name = file.toString();
        if (!name.endsWith(".java") || name.endsWith("-info.java") || files.containsKey(file)) {
            return false;
        }
        try {
            // A file that is all comment gives javac no class.
            return Vocabulary.of(Files.readString(file, ISO_8859_1)).mentionsAny(TYPE_KEYWORDS);
        } catch (IOException e) {
            return true;
        }
    }

    /** Whether a class that is only bytecode here belongs to the module that is being compiled. */
    boolean moduleOwns(ClassSymbol type) throws IOException {
        String name = type.outermostClass().flatname.toString();
        String source = name.replace('.', '/') + ".java";
        return sourceRoots.stream().anyMatch(root -> Files.exists(root.resolve(source)))
                || (fileManager.hasLocation(StandardLocation.CLASS_OUTPUT)
                        && fileManager.getJavaFileForInput(
                                        StandardLocation.CLASS_OUTPUT, name, JavaFileObject.Kind.CLASS)
                                != null);
    }
}
