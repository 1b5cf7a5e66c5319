package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.analysis.amount.Range;
import dev.cachelint.engine.analysis.family.Verdicts;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Trees;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Replaces the one TTL of a whole cache with a draw for each entry. */
record BuilderFix(FixContext context) {
    private static final String MARK = "\0";

    /** For a TTL that is fixed, or drawn once. */
    Optional<Fix> of(Operation site) {
        Dialect dialect = context.client(site).dialect();
        Rewrite module = context.rewrite(site.method());
        // The writer leaves the TTL as it is written, so it cannot mend a draw.
        boolean older = dialect.is("takes-function")
                && !module.has("spring-ttl-function")
                && Objects.requireNonNull(site.ttl()).draws().isEmpty();
        Supplier<Optional<Fix>> byWriter = new CacheWriterFix(context, site, dialect)::fix;
        // A helper that builds caches is mended once, for all its callers.
        Operation builder = site.origin();
        Supplier<Optional<Fix>> inPlace =
                () -> builder.method().file().equals(site.method().file())
                        ? inPlace(builder)
                                .map(fix -> builder.equals(site)
                                        ? fix
                                        : fix.forReview("it changes every cache that " + builder.method() + " builds"))
                        : Optional.empty();
        return older ? byWriter.get().or(inPlace) : inPlace.get();
    }

    private Optional<Fix> inPlace(Operation site) {
        Lifetime lifetime = Objects.requireNonNull(site.command().lifetime());
        Length length = Length.takenBy(context, lifetime).orElse(null);
        List<Verdict> evidence = context.facts().verdicts().usesOf(site).stream()
                .map(Verdicts.Use::verdict)
                .toList();
        if (length == null
                || site.outermost().stream()
                        .anyMatch(use -> site.leavesTtlOpen()
                                && !Objects.requireNonNull(use.ttl()).draws().isEmpty())
                || !(site.call() instanceof Value.Call call)
                || evidence.stream().anyMatch(Verdict::isState)
                || Objects.requireNonNull(site.ttl()).is(Amount.Trait.CLOCK)) {
            return Optional.empty();
        }
        Outline outline = context.outline(site.method());
        Rewrite rewrite = context.rewrite(site.method());
        Client client = context.client(site);
        Dialect dialect = client.dialect();
        Expr.Call link = (Expr.Call) call.place().expr();
        List<Expr.Call> chain = chainThrough(outline, link);
        SpringCaches named = new SpringCaches(context, dialect);
        if (dialect.is("shared-by-named-caches")
                || !named.nameOf(outline, chain.get(0)).isEmpty()) {
            evidence = List.of(named.servedBy(outline, chain.get(0)));
        }
        evidence.forEach(verdict -> verdict.reviewReasons().forEach(rewrite::review));
        boolean byHelper = dialect.is("takes-function")
                && Objects.requireNonNull(site.ttl()).draws().isEmpty()
                && rewrite.members().canTakeMethod()
                && !(rewrite.has("runtime") && new Numbers(context).isPositive(length.value(), site.place()));
        // The kept text, which may span lines, goes where the mark is.
        Map<String, Supplier<String>> parts = Map.of(
                "key", () -> outline.freshName("key"),
                "value", () -> outline.freshName("value"),
                "policy", () -> MARK,
                "draw", () -> drawsInPlace(site, length.expr()) || byHelper ? MARK : MARK + ".next()");
        String[] around = client.phrase("per-entry", parts, rewrite)
                .map(phrase -> rewrite.spell(phrase.text(), parts).split(MARK, -1))
                .orElse(null);
        if (around == null
                || evidence.stream().anyMatch(Verdict::isState)
                || !suitsBuilder(site, chain, dialect, rewrite)) {
            return Optional.empty();
        }
        Span whole = site.place().location().span();
        boolean function = dialect.is("takes-function");
        if (function && !suitsFunction(site, length, rewrite)) {
            return Optional.empty();
        } else if (function && drawsInPlace(site, length.expr())) {
            rewrite.surround(whole, around[0], length.expr().span(), around[1]);
        } else if (byHelper) {
            String helper = new DrawnTtl(context, site, rewrite).durationHelper();
            rewrite.surround(whole, around[0] + helper + "(", length.expr().span(), ")" + around[1]);
        } else if (!policy(site, length, around[0], around[1], rewrite)) {
            return Optional.empty();
        }
        return rewrite.as("Draw the TTL for each entry");
    }

    private boolean suitsBuilder(Operation site, List<Expr.Call> chain, Dialect dialect, Rewrite rewrite) {
        List<String> calls = chain.stream().map(Expr.Call::name).toList();
        boolean handed = context.outline(site.method()).parent(chain.get(0)) instanceof Expr.Call taker
                && dialect.words("handed-to").contains(taker.name());
        boolean whole = dialect.words("begins").isEmpty()
                || (calls.containsAll(dialect.words("begins"))
                        && (handed || !Collections.disjoint(calls, dialect.words("ends"))));
        List<String> settings = whole
                ? calls
                : site.method().owner().code().stream()
                        .flatMap(method -> context.outline(method).all(Expr.Call.class))
                        .map(Expr.Call::name)
                        .toList();
        rewrite.reviewUnless(whole, "the builder is also set up elsewhere, and throws if that adds another expiry");
        settings.forEach(name -> dialect.text("doubt:" + name).ifPresent(rewrite::review));
        for (String getter : dialect.words("ttl-getter")) {
            Pattern read = Pattern.compile("\\.\\s*" + getter + "\\s*\\(\\s*\\)");
            rewrite.reviewUnless(
                    context.program().filesMentioning(getter).stream()
                            .filter(file -> file.vocabulary().mentions(Values.nameOf(site.call()))
                                    || file.vocabulary()
                                            .mentions(context.resolver()
                                                    .receiverType((Value.Call) site.call())
                                                    .simpleName()))
                            .noneMatch(file -> read.matcher(file.text()).find()),
                    "some code reads " + getter + "(), which would no longer be one number");
        }
        return Collections.disjoint(settings, dialect.words("excludes"));
    }

    private boolean suitsFunction(Operation site, Length length, Rewrite rewrite) {
        Outline outline = context.outline(site.method());
        boolean drawn = !Objects.requireNonNull(site.ttl()).draws().isEmpty();
        if (drawsInPlace(site, length.expr())) {
            rewrite.reviewUnless(
                    !site.method().file().vocabulary().mentionsAny(List.copyOf(Term.ONE_THREAD_ONLY.words())),
                    "the draw would run on several threads");
            rewrite.reviewUnless(
                    new Numbers(context).isPositive(length.value(), site.place()),
                    "the TTL is not known to be positive, and zero or less means no expiry");
        }
        rewrite.reviewUnless(
                drawn || context.isPure(site.method(), length.expr()),
                "the TTL would be worked out again for each entry");
        // What is drawn and is not surely a Duration may be a function already.
        return (rewrite.has("spring-ttl-function") || !isBeforeJakarta())
                && !context.mayThrowChecked(site.method(), length.expr())
                && (!drawn || context.resolver().kindOf(length.value()) == Role.Kind.DURATION)
                && !Trees.has(
                        length.expr(),
                        Expr.Name.class,
                        name -> outline.declares(name.name()) && outline.assigns(name.name()));
    }

    /** Spring Data Redis 3 came with the move from javax to jakarta, so such a project has no TtlFunction. */
    private boolean isBeforeJakarta() {
        return !context.program().filesMentioning("javax").isEmpty()
                && context.program().filesMentioning("jakarta").isEmpty();
    }

    /** Whether the author's own expression would draw anew if it were a lambda's body. */
    private static boolean drawsInPlace(Operation site, Expr argument) {
        List<Draw> draws = Objects.requireNonNull(site.ttl()).draws();
        return !draws.isEmpty()
                && draws.stream().allMatch(draw -> {
                    Place here = draw.placeIn(site.method());
                    return draw.sharedAt() == null
                            && here != null
                            && argument.span().contains(here.expr().span());
                });
    }

    /** Puts a {@code Ttl} between the opening and the closing, in the place of the call. */
    private boolean policy(Operation site, Length length, String opening, String closing, Rewrite rewrite) {
        Amount ttl = Objects.requireNonNull(site.ttl());
        Span call = site.place().location().span();
        rewrite.reviewUnless(
                new Numbers(context).isPositive(length.value(), site.place()),
                "the TTL is not known to be positive, and Ttl refuses zero or less");
        if (ttl.draws().isEmpty()) {
            Length.AsDuration base = length.asDuration(context, rewrite);
            rewrite.surround(
                    call,
                    opening + rewrite.runtime("Ttl") + ".atMost(" + base.before(),
                    base.kept().span(),
                    base.after() + ")" + closing);
            return true;
        }
        if (length.expr() instanceof Expr.Call next
                && next.target() != null
                && context.resolver().means(Values.bare(length.value()), Meaning.DRAW_TTL)) {
            rewrite.surround(call, opening, next.target().span(), closing);
            return true;
        }
        if (!ttl.isPositive()) {
            return false;
        }
        rewrite.reviewUnless(
                !Values.contains(length.value(), this::namesLength),
                "the window is written out in numbers, apart from the code that gave it");
        rewrite.replace(call, opening + window(ttl.range(), rewrite) + closing);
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

    /** The calls of one fluent expression, from the last to the first. */
    private static List<Expr.Call> chainThrough(Outline outline, Expr.Call link) {
        if (outline.parent(link) instanceof Expr.Call next && link.equals(next.target())) {
            return chainThrough(outline, next);
        }
        return Stream.<Expr>iterate(link, Expr.Call.class::isInstance, call -> ((Expr.Call) call).target())
                .map(Expr.Call.class::cast)
                .toList();
    }
}
