package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Range;
import dev.cachelint.engine.analysis.family.Evidence;
import dev.cachelint.engine.analysis.family.Purposes;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Replaces the one TTL of a whole cache with a draw for each entry. */
record BuilderFix(FixContext context) {
    private static final String TITLE = "Draw the TTL for each entry";
    private static final Pattern POLICY_READ = Pattern.compile("\\.\\s*expireAfterWrite\\s*\\(\\s*\\)");

    /** For a TTL that is fixed, or drawn once. */
    Optional<Fix> of(Operation site) {
        Lifetime lifetime = Objects.requireNonNull(site.command().lifetime());
        Length length = site.inner() == null ? Length.takenBy(context, lifetime).orElse(null) : null;
        List<Evidence> evidence = context.facts().purposes().usesOf(site).stream()
                .map(Purposes.Use::evidence)
                .toList();
        if (length == null
                || !(site.call() instanceof Value.Call call)
                || evidence.stream().anyMatch(Evidence::isDeadline)
                || Objects.requireNonNull(site.ttl()).is(Amount.Trait.CLOCK)
                || site.leavesTtlOpen()) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(site.method());
        Chain chain = Chain.through(
                context.outline(site.method()), (Expr.Call) call.place().expr());
        boolean possible = switch (site.command().row().owner()) {
            case "LocalBuilder" -> {
                rewrite.reviewUnless(
                        evidence.stream().allMatch(Evidence.CACHE_SHAPE::equals), JitterFix.MAY_BE_DEADLINE);
                yield isCaffeine(call) && caffeine(site, chain, length, rewrite);
            }
            case "CacheConfiguration" -> spring(site, chain, length, rewrite);
            default -> false;
        };
        return possible ? rewrite.as(TITLE) : Optional.empty();
    }

    /** Guava's builder has the same methods, and no expiry per entry. */
    private boolean isCaffeine(Value.Call call) {
        if (Values.bare(call.receiver()) instanceof Value.Call earlier
                && context.resolver().clients().row(earlier) != null) {
            return isCaffeine(earlier);
        }
        return context.resolver().receiverType(call).isForeign("Caffeine");
    }

    private boolean caffeine(Operation site, Chain chain, Length length, Rewrite rewrite) {
        boolean whole = chain.has("newBuilder") && (chain.has("build") || chain.has("buildAsync"));
        Predicate<String> sets = whole ? chain::has : site.method().file().vocabulary()::mentions;
        // Caffeine throws when it is given both.
        if (sets.test("expireAfterAccess") || (whole && chain.has("expireAfter"))) {
            return false;
        }
        rewrite.reviewUnless(
                whole, "the builder is also set up elsewhere, and Caffeine throws if that adds another expiry");
        rewrite.reviewUnless(!sets.test("refreshAfterWrite"), "an earlier expiry turns refreshes into blocking loads");
        rewrite.reviewUnless(
                !sets.test("removalListener") && !sets.test("evictionListener"),
                "a listener may depend on when entries expire");
        rewrite.reviewUnless(
                context.program().filesMentioning("expireAfterWrite").stream()
                        .noneMatch(file -> POLICY_READ.matcher(file.text()).find()),
                "some code reads policy().expireAfterWrite(), which would be empty");
        rewrite.replace(chain.link().nameSpan(), "expireAfter");
        return policy(site, length, rewrite.runtime("caffeine.JitteredExpiry") + ".afterWrite(", ")", rewrite);
    }

    private boolean spring(Operation site, Chain chain, Length length, Rewrite rewrite) {
        Outline outline = context.outline(site.method());
        Evidence evidence = new SpringCaches(context).servedBy(outline, chain.last());
        rewrite.reviewUnless(
                evidence == Evidence.CACHE_SHAPE,
                "this configuration may serve caches that cannot be seen here, and a deadline must keep its exact length");
        rewrite.needs(Feature.SPRING_TTL_FUNCTION, "Spring Data Redis 3.2");
        rewrite.reviewUnless(
                context.program().filesMentioning("RedisCacheConfiguration").stream()
                        .noneMatch(file -> file.vocabulary().mentions("getTtl")),
                "some code reads getTtl(), which would no longer be one number");
        boolean drawn = !Objects.requireNonNull(site.ttl()).draws().isEmpty();
        // What is drawn and is not surely a Duration may be a function already.
        if (evidence.isDeadline()
                || (!rewrite.has(Feature.SPRING_TTL_FUNCTION) && isBeforeJakarta())
                || (drawn && context.resolver().kindOf(length.value()) != Role.Kind.DURATION)
                || Outline.within(length.expr(), Expr.Name.class).stream()
                        .anyMatch(name -> outline.declares(name.name()) && outline.assigns(name.name()))) {
            return false;
        }
        String lambda = "(" + outline.freshName("key") + ", " + outline.freshName("value") + ") -> ";
        if (!drawn || !drawsInPlace(site, length.expr())) {
            rewrite.reviewUnless(
                    drawn || Outline.isPure(length.expr()), "the TTL would be worked out again for each entry");
            return policy(site, length, lambda, ".next()", rewrite);
        }
        rewrite.reviewUnless(
                !site.method().file().vocabulary().mentions("SplittableRandom"),
                "the draw would run on several threads");
        rewrite.reviewUnless(
                new Numbers(context).isPositive(length.value(), site.place()),
                "the TTL is not known to be positive, and zero or less means no expiry");
        rewrite.insert(length.expr().span().start(), lambda);
        return true;
    }

    /** Spring Data Redis 3 came with the move from javax to jakarta, so such a project has no TtlFunction. */
    private boolean isBeforeJakarta() {
        return !context.program().filesMentioning("javax").isEmpty()
                && context.program().filesMentioning("jakarta").isEmpty();
    }

    /** Whether the author's own expression would draw anew if it were a lambda's body. */
    private static boolean drawsInPlace(Operation site, Expr argument) {
        return Objects.requireNonNull(site.ttl()).draws().stream().allMatch(draw -> {
            Place here = draw.placeIn(site.method());
            return draw.sharedAt() == null
                    && here != null
                    && argument.span().contains(here.expr().span());
        });
    }

    /** Puts a {@code Ttl} between the opening and the closing, in the place of the arguments. */
    private boolean policy(Operation site, Length length, String opening, String closing, Rewrite rewrite) {
        Amount ttl = Objects.requireNonNull(site.ttl());
        Span arguments = new Span(
                length.expr().span().start(),
                Objects.requireNonNullElse(length.unit(), length.expr()).span().end());
        rewrite.reviewUnless(new Numbers(context).isPositive(length.value(), site.place()), JitterFix.MAY_BE_ZERO);
        if (ttl.draws().isEmpty()) {
            Length.AsDuration base = length.asDuration(context, rewrite);
            rewrite.surround(
                    arguments,
                    opening + rewrite.runtime("Ttl") + ".atMost(" + base.before(),
                    base.kept().span(),
                    base.after() + ")" + closing);
            return true;
        }
        if (length.expr() instanceof Expr.Call next
                && next.target() != null
                && Values.bare(length.value()) instanceof Value.Call draw
                && context.resolver().receiverType(draw).isForeign("Ttl")) {
            rewrite.surround(arguments, opening, next.target().span(), closing);
            return true;
        }
        if (!ttl.isPositive()) {
            return false;
        }
        rewrite.reviewUnless(
                !Values.contains(length.value(), this::namesLength),
                "the window is written out in numbers, apart from the code that gave it");
        rewrite.replace(arguments, opening + window(ttl.range(), rewrite) + closing);
        return true;
    }

    private boolean namesLength(Value value) {
        Role.Kind kind = context.resolver().kindOf(value);
        return value instanceof Value.Call call
                ? context.resolver().callees().declared(call) != null
                : !Values.nameOf(value).isEmpty() && (kind == Role.Kind.NUMBER || kind == Role.Kind.DURATION);
    }

    /** The author's window, or a wider one with the same end where that would spread too little. */
    private static String window(Range range, Rewrite rewrite) {
        int percent = (int) Math.min(99, 100 * (range.max() - range.min()) / range.max());
        return rewrite.runtime("Ttl") + ".atMost(" + Scale.literal((long) range.max(), rewrite)
                + (percent > 20 ? ", " + percent / 100.0 : "") + ")";
    }

    /** The calls of one fluent expression, from the first to the last, and the one that was asked about. */
    private record Chain(Expr.Call link, List<Expr.Call> calls) {
        static Chain through(Outline outline, Expr.Call link) {
            Expr.Call last = link;
            while (outline.parent(last) instanceof Expr.Call next
                    && next.target() != null
                    && next.target().span().equals(last.span())) {
                last = next;
            }
            List<Expr.Call> calls = new ArrayList<>();
            for (Expr at = last; at instanceof Expr.Call call; at = call.target()) {
                calls.add(0, call);
            }
            return new Chain(link, calls);
        }

        boolean has(String name) {
            return calls.stream().anyMatch(call -> call.name().equals(name));
        }

        Expr.Call last() {
            return calls.get(calls.size() - 1);
        }
    }
}
