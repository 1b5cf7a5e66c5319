package dev.cachelint.errorprone.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers one text with both front ends. Its {@code main} does so for every Java file in the folders given. */
public final class Comparison {
    private Comparison() {}

    /** Where the two models first differ. */
    static Optional<String> difference(Path path, String text, Parser parser) {
        JavacSource javac = new JavacSource(path, text, parser);
        JavaSource scanner = JavaSource.of(path, text);
        Unit left = javac.unit();
        Unit right = scanner.unit();
        if (javac.fault().isPresent() || scanner.defect().isPresent()) {
            return Optional.of("javac: " + javac.fault() + ", scanner: " + scanner.defect());
        }
        return left.equals(right) ? Optional.empty() : Optional.of(explain("", left, right, text));
    }

    private static String explain(String trail, @Nullable Object javac, @Nullable Object scanner, String text) {
        if (javac instanceof Span left
                && scanner instanceof Span right
                && left.end() >= left.start()
                && left.start() >= 0) {
            return trail + ": javac <" + left.of(text) + ">, scanner <" + right.of(text) + ">";
        }
        List<?> left = parts(javac);
        List<?> right = parts(scanner);
        if (!left.isEmpty() && left.size() == right.size() && !(javac instanceof Span)) {
            for (int i = 0; i < left.size(); i++) {
                if (!Objects.equals(left.get(i), right.get(i))) {
                    String step =
                            javac instanceof Record ? "/" + javac.getClass().getSimpleName() : "";
                    return explain(trail + step, left.get(i), right.get(i), text);
                }
            }
        }
        return trail + ": javac " + javac + ", scanner " + scanner;
    }

    private static List<?> parts(@Nullable Object node) {
        if (node instanceof Body body) {
            return List.of(body.span(), body.block());
        }
        if (node instanceof Record) {
            return Stream.of(node.getClass().getRecordComponents())
                    .map(part -> read(part, node))
                    .toList();
        }
        return node instanceof List<?> list ? list : List.of();
    }

    private static @Nullable Object read(RecordComponent part, Object node) {
        try {
            return part.getAccessor().invoke(node);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(part.toString(), e);
        }
    }

    public static void main(String[] folders) throws IOException {
        Parser parser = new Parser();
        int files = 0;
        for (String folder : folders) {
            try (Stream<Path> found = Files.walk(Path.of(folder))) {
                for (Path file :
                        found.filter(path -> path.toString().endsWith(".java")).toList()) {
                    String text = new String(Files.readAllBytes(file), UTF_8);
                    difference(file, text, parser).ifPresent(difference -> System.out.println(file + " " + difference));
                    files++;
                }
            }
        }
        System.out.println(files + " files compared");
    }
}
