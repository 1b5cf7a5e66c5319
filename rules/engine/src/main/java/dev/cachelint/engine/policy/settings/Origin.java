package dev.cachelint.engine.policy.settings;

import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Unit;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file is for. Only the folders above its package tell, so a package may have any name. */
public enum Origin {
    MAIN,
    TEST,
    GENERATED;

    private static final Pattern SOURCE_SET = Pattern.compile("/src/([^/]+)/(java[^/]*|resources)/");
    private static final Pattern TEST_SET = Pattern.compile("tests?|it|test[A-Z-][^/]*|[^/]*(?:Test|-test)s?");
    private static final Pattern TEST_ROOT = Pattern.compile("/tests?(?:/src|/java)?/$");
    private static final Pattern GENERATED_ROOT =
            Pattern.compile("/(?:target/generated-[^/]*|build/generated[^/]*|src/generated|src-gen)/");

    /** As far as the path alone tells, by the conventions of Maven and Gradle. */
    public static Origin of(Path root, Path file) {
        String path = below(root, file);
        Matcher set = SOURCE_SET.matcher(path);
        int first = path.indexOf("/src/");
        if (first < 0 || !set.find(first)) {
            return GENERATED_ROOT.matcher(path).find() ? GENERATED : MAIN;
        }
        if (TEST_SET.matcher(set.group(1)).matches()) {
            return TEST;
        }
        // A Java file among resources is a generator's template.
        return (set.group(2).equals("resources") && path.endsWith(".java"))
                        || (path.contains("gen")
                                && GENERATED_ROOT
                                        .matcher(path)
                                        .region(0, set.end())
                                        .find())
                ? GENERATED
                : MAIN;
    }

    /** Also reads the file's package and annotations. */
    static Origin of(Path root, SourceFile file) {
        Origin byPath = of(root, file.path());
        if (byPath != MAIN) {
            return byPath;
        }
        Unit unit = file.unit();
        if (!unit.types().isEmpty() && unit.types().stream().allMatch(Origin::isGenerated)) {
            return GENERATED;
        }
        String path = below(root, file.path());
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        String packagePath = unit.packageName().replace('.', '/') + "/";
        boolean inTestRoot = !SOURCE_SET.matcher(path).find()
                && !unit.packageName().isEmpty()
                && folder.endsWith("/" + packagePath)
                && TEST_ROOT
                        .matcher(folder.substring(0, folder.length() - packagePath.length()))
                        .find();
        return inTestRoot ? TEST : MAIN;
    }

    private static boolean isGenerated(TypeDecl type) {
        return TypeGroup.GENERATED.isOn(type.modifiers());
    }

    private static String below(Path root, Path file) {
        String path = file.toString();
        String rest = file.startsWith(root) ? path.substring(root.toString().length()) : path;
        return "/" + rest.replace('\\', '/');
    }

    public boolean isCheckedBy(Settings settings) {
        return switch (this) {
            case MAIN -> true;
            case TEST -> settings.checksTests();
            case GENERATED -> settings.checksGenerated();
        };
    }
}
