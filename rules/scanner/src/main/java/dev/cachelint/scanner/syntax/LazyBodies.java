package dev.cachelint.scanner.syntax;

import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Parses a file's declarations at once, and each method's body when it is asked for. Whatever cannot be read in parts
 * is read whole, so the model and any syntax error are those of {@link Parser#parse}.
 */
final class LazyBodies {
    private final String text;
    private final String name;
    private final Consumer<Unparsable> onBrokenBody;
    private @Nullable Map<Span, Body> fromWholeFile;

    /** A body with a syntax error comes out empty, after the listener has heard of it. */
    LazyBodies(String text, String name, Consumer<Unparsable> onBrokenBody) {
        this.text = text;
        this.name = name;
        this.onBrokenBody = onBrokenBody;
    }

    /** Throws {@link Unparsable}. */
    Unit unit() {
        Excerpt file = Excerpt.of(text);
        NestingLimits.check(file);
        Skeleton skeleton = new Skeleton(file);
        try {
            Unit unit = Parser.unit(
                    skeleton.excerpt(),
                    name,
                    body -> skeleton.bodies().remove(body.span().start()) ? lazy(body.span()) : body);
            if (skeleton.bodies().isEmpty()) {
                List<Unit.Import> imports = new ArrayList<>(skeleton.imports());
                imports.addAll(unit.imports());
                return new Unit(unit.packageName(), List.copyOf(imports), unit.types());
            }
        } catch (Unparsable e) {
            // The first error may lie in what was cut.
        }
        return Parser.parse(text, name);
    }

    private Body lazy(Span span) {
        return new Body(span, () -> {
            try {
                return Parser.block(Excerpt.of(text, span));
            } catch (Unparsable e) {
                Body body = fromWholeFile().get(span);
                return body == null ? new Stmt.Block(List.of(), span) : body.block();
            }
        });
    }

    private synchronized Map<Span, Body> fromWholeFile() {
        if (fromWholeFile == null) {
            fromWholeFile = new HashMap<>();
            try {
                collect(Parser.parse(text, name).types(), fromWholeFile);
            } catch (Unparsable e) {
                onBrokenBody.accept(e);
            }
        }
        return fromWholeFile;
    }

    private static void collect(List<TypeDecl> types, Map<Span, Body> bodies) {
        for (TypeDecl type : types) {
            for (MethodDecl method : type.methods()) {
                if (method.body() != null) {
                    bodies.put(method.body().span(), method.body());
                }
            }
            collect(type.types(), bodies);
        }
    }
}
