package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that the uses of one of the project's annotations give to a member. */
public final class Attributes {
    /** The annotation where it stands on a method, and the member's value there. */
    public record Use(Method annotated, Annotation annotation, Value value) {}

    private final Resolver resolver;
    private final Memo<Method, List<Use>> known;

    Attributes(Resolver resolver) {
        this.resolver = resolver;
        this.known = resolver.revisions().memo(this::find);
    }

    public List<Use> uses(Method member) {
        return known.of(member);
    }

    private List<Use> find(Method member) {
        List<Use> uses = new ArrayList<>();
        SourceType declared = member.owner();
        for (SourceFile file : resolver.program().filesMentioning(declared.simpleName())) {
            for (SourceType type : resolver.program().typesIn(file)) {
                for (Method method : type.code()) {
                    Annotation annotation = method.declaration()
                            .modifiers()
                            .annotation(declared.simpleName())
                            .orElse(null);
                    if (annotation != null
                            && declared.equals(
                                    type.visibleType(annotation.name()).orElse(null))) {
                        Value given = value(type, annotation, member.name());
                        uses.add(new Use(
                                method,
                                annotation,
                                given != null ? given : resolver.trace(member).result()));
                    }
                }
            }
        }
        return uses;
    }

    /** What an annotation in a class gives to a member, if it names it. */
    public @Nullable Value value(SourceType scope, Annotation annotation, String member) {
        Expr given = annotation.values().get(member);
        return given == null
                ? null
                : resolver.trace(Method.evaluating(scope, member, TypeRef.INFERRED, given))
                        .result();
    }
}
