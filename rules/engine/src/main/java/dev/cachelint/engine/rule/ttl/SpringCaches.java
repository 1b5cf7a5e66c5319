package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the caches are for that one {@code RedisCacheConfiguration} serves, as their annotations show it. */
record SpringCaches(FixContext context, Dialect dialect) {
    private record Use(String cache, Verdict verdict) {}

    /** Only a configuration that is registered under one name on the spot can be shown to serve a cache. */
    Verdict servedBy(Outline outline, Expr.Call configuration) {
        String name = outline.parent(configuration) instanceof Expr.Call registration
                        && dialect.words("registered-by").contains(registration.name())
                        && outline.valueOf(registration) instanceof Value.Call call
                ? text(call.argument(registration.arguments().indexOf(configuration) - 1))
                : "";
        List<Verdict> served = uses().filter(
                        use -> name.isEmpty() ? !isConfigured(use.cache, outline) : use.cache.equals(name))
                .map(Use::verdict)
                .toList();
        Optional<Verdict> state = served.stream().filter(Verdict::isState).findFirst();
        if (state.isPresent()) {
            return state.get();
        }
        boolean shown = !name.isEmpty()
                && !served.isEmpty()
                && served.stream().allMatch(verdict -> verdict.reviewReasons().isEmpty())
                && context.program().codebase().complete()
                && !isUsedByHand(name);
        return shown
                ? served.get(0)
                : Verdict.of(
                        Verdict.Kind.LIKELY_CACHE,
                        new Location(outline.method().file(), configuration.span()),
                        "this configuration may serve caches that cannot be seen here, and a deadline must keep its exact length");
    }

    boolean hasDeadline() {
        return uses().anyMatch(use -> use.verdict.isState());
    }

    /** Whether the project has caches, and each of them is proven to be one. */
    boolean areAllProven() {
        List<Use> uses = uses().toList();
        return !uses.isEmpty()
                && context.program().codebase().complete()
                && uses.stream().allMatch(use -> use.verdict.reviewReasons().isEmpty() && !isUsedByHand(use.cache));
    }

    Stream<String> namesWithoutDeadline() {
        List<Use> uses = uses().toList();
        return uses.stream()
                .map(Use::cache)
                .distinct()
                .filter(name -> uses.stream().noneMatch(use -> use.cache.equals(name) && use.verdict.isState()));
    }

    private boolean isConfigured(String cache, Outline outline) {
        return outline.trace().calls().stream()
                .filter(call -> dialect.words("registered-by").contains(call.name()))
                .anyMatch(call -> call.arguments().stream().map(this::text).anyMatch(cache::equals));
    }

    private boolean isUsedByHand(String cache) {
        return methodsOfFilesWith(word("opened-by"))
                .filter(method -> method.mentions(word("opened-by")))
                .flatMap(method -> context.resolver().trace(method).calls().stream())
                .anyMatch(call -> call.name().equals(word("opened-by"))
                        && text(call.argument(0)).equals(cache));
    }

    private Stream<Use> uses() {
        return Stream.of(word("loaded-by"), word("put-by"))
                .flatMap(word -> methodsOfFilesWith(word)
                        .flatMap(method -> method.declaration().modifiers().annotation(word).stream()
                                .flatMap(annotation -> cacheNames(annotation, method).stream())
                                .map(cache -> {
                                    Verdict evidence =
                                            context.facts().verdicts().ofAnnotated(List.of(cache), method);
                                    // What is put there may be the only copy.
                                    return new Use(
                                            cache,
                                            word.equals(word("put-by")) && !evidence.isState()
                                                    ? Verdict.of(
                                                            Verdict.Kind.LIKELY_CACHE,
                                                            evidence.reasons()
                                                                    .get(0)
                                                                    .location(),
                                                            "what is put there may be the only copy")
                                                    : evidence);
                                })));
    }

    private Stream<Method> methodsOfFilesWith(String word) {
        Program program = context.program();
        return program.filesMentioning(word).stream()
                .flatMap(file -> program.typesIn(file).stream())
                .flatMap(type -> type.code().stream());
    }

    private List<String> cacheNames(Annotation annotation, Method method) {
        SourceType owner = method.owner();
        return Stream.concat(
                        Stream.of(annotation), owner.declaration().modifiers().annotation(word("defaults-in")).stream())
                .map(each ->
                        each.values().getOrDefault("cacheNames", each.values().get("value")))
                .filter(Objects::nonNull)
                .limit(1)
                .flatMap(names -> names instanceof Expr.NewArray array ? array.elements().stream() : Stream.of(names))
                .map(name -> text(context.resolver()
                        .trace(Method.evaluating(owner, method.name(), TypeRef.INFERRED, name))
                        .result()))
                .toList();
    }

    private String text(Value value) {
        return context.resolver().core(value) instanceof Value.Constant constant
                        && constant.value() instanceof String text
                ? text
                : "";
    }

    private String word(String topic) {
        return dialect.text(topic).orElseThrow();
    }
}
