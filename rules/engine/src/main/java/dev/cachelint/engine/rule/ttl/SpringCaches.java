package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.spring.CacheAnnotations;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the caches are for that one configuration or builder serves, as their annotations show it. */
record SpringCaches(FixContext context, Dialect dialect) {
    private record Use(String cache, Verdict verdict) {}

    /** Only a configuration that is registered under one name on the spot can be shown to serve a cache. */
    Verdict servedBy(Outline outline, Expr.Call configuration) {
        String name = nameOf(outline, configuration);
        List<Verdict> served = uses().filter(
                        use -> name.isEmpty() ? !isConfigured(use.cache, outline) : use.cache.equals(name))
                .map(Use::verdict)
                .toList();
        Optional<Verdict> against = served.stream()
                .filter(Verdict::isState)
                .findFirst()
                .or(() -> served.stream()
                        .filter(verdict ->
                                !name.isEmpty() && !verdict.reviewReasons().isEmpty())
                        .findFirst());
        if (against.isPresent()) {
            return against.get();
        }
        boolean shown =
                !name.isEmpty() && !served.isEmpty() && context.program().isComplete() && !isUsedByHand(name);
        return shown
                ? served.get(0)
                : Verdict.of(
                        Verdict.Kind.LIKELY_CACHE,
                        new Location(outline.method().file(), configuration.span()),
                        "this configuration may serve caches that cannot be seen here, and a deadline must keep its exact length");
    }

    /** The name that stands before it in {@code put("products", ...)} or {@code new CaffeineCache("products", ...)}, or nothing. */
    String nameOf(Outline outline, Expr.Call configuration) {
        List<String> registering = dialect.words("registered-by");
        if (outline.parent(configuration) instanceof Expr.New made
                && registering.contains(made.type().name())) {
            return outline.trace().creations().stream()
                    .filter(creation -> creation.place().expr().span().equals(made.span()))
                    .map(creation -> text(creation.arguments().get(0)))
                    .collect(Collectors.joining());
        }
        return outline.parent(configuration) instanceof Expr.Call registration
                        && registering.contains(registration.name())
                        && outline.valueOf(registration) instanceof Value.Call call
                ? text(call.argument(registration.arguments().indexOf(configuration) - 1))
                : "";
    }

    boolean hasDeadline() {
        return uses().anyMatch(use -> use.verdict.isState());
    }

    /** Whether the project has caches, and each of them is proven to be one. */
    boolean areAllProven() {
        List<Use> uses = uses().toList();
        return !uses.isEmpty()
                && context.program().isComplete()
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
        return annotations().isOpened(cache)
                || context.facts().operations().all().stream()
                        .anyMatch(other ->
                                other.effect().writes() && other.key().pattern().startsWith(cache + "::"));
    }

    private Stream<Use> uses() {
        return annotations().methods(TypeGroup.NAMED_CACHE).map(use -> {
            Verdict evidence = context.facts().verdicts().ofAnnotated(List.of(use.cache()), use.method());
            return new Use(
                    use.cache(),
                    use.loads() || evidence.isState()
                            ? evidence
                            : Verdict.of(
                                    Verdict.Kind.LIKELY_CACHE,
                                    evidence.reasons().get(0).location(),
                                    "what is put there may be the only copy"));
        });
    }

    private String text(Value value) {
        return annotations().text(value);
    }

    private CacheAnnotations annotations() {
        return new CacheAnnotations(context.resolver());
    }
}
