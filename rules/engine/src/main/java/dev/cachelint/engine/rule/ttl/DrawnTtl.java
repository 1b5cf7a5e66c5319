package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.rule.CacheProof;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.Numbers.Width;
import dev.cachelint.engine.rule.length.TtlArgument;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a draw in the place of a call's TTL, with the runtime library or with the JDK alone. */
record DrawnTtl(FixContext context, Operation site, Rewrite rewrite) {
    /** The window is a fifth of the TTL, so a TTL of fewer steps than this has only one value in it. */
    private static final int FEWEST_STEPS = 5;

    private static final String HELPER_COMMENT =
            "/** Up to a fifth shorter, so that entries written together do not expire together. */";

    /** The window ends at the base, which is the argument or a part of it. False where no spread fits the call's unit. */
    boolean replace(TtlArgument argument, Length base) {
        Amount count = context.amount(base.value());
        Scale given = base.scale();
        Expr unit = base.unit();
        Amount ttl = given == null ? Objects.requireNonNull(site.ttl()) : count.counting((double) given.millis());
        Scale scale = base.isDuration()
                ? Scale.MILLISECONDS
                : unit == null ? Objects.requireNonNull(given) : finerScale(given, ttl);
        if (unit != null && given != scale && argument.width() == Width.INT) {
            if (!ttl.isKnown()) {
                rewrite.review("the TTL's length is not known, and in " + scale.plural() + " it may overflow the int");
            } else if (ttl.range().max() / scale.millis() > Integer.MAX_VALUE) {
                if (given == null) {
                    return false;
                }
                rewrite.review("a finer unit would overflow the int, so the draw is in whole " + given.plural());
                scale = given;
            }
        }
        long step = Math.max(scale.millis(), argument.resolution());
        // Above seconds the draw is rounded down, which takes one step more.
        if (ttl.range().min() > 0 && ttl.range().min() < FEWEST_STEPS * step * (step > 1_000 ? 2 : 1)) {
            return false;
        }
        // Any whole number of seconds has a whole second in its window.
        boolean inWholeSeconds = step == 1_000 && given != null && given != Scale.MILLISECONDS;
        rewrite.reviewUnless(
                ttl.isKnown() || step == 1 || inWholeSeconds,
                "the TTL's length is not known, and a short one cannot be spread in this unit");
        boolean positive = new Numbers(context).isPositive(base.value(), site.place());
        boolean byPolicy =
                positive && (rewrite.has("runtime") || !rewrite.members().canTakeMethod());
        if (!byPolicy && !rewrite.members().canTakeMethod()) {
            return false;
        }
        Span replaced = argument.length().expr().span();
        if (base.isDuration() || (unit != null && positive && (byPolicy || given != scale) && takesDuration())) {
            Span both = new Span(
                    replaced.start(),
                    unit == null ? replaced.end() : unit.span().end());
            if (byPolicy) {
                drawFromPolicy(both, "", base, ".next()");
            } else {
                Length.AsDuration duration = base.asDuration(context, rewrite);
                rewrite.surround(
                        both,
                        durationHelper() + "(" + duration.before(),
                        duration.kept().span(),
                        duration.after() + ")");
            }
            return true;
        }
        String cast = argument.width() == Width.INT ? "(int) " : "";
        if (byPolicy) {
            drawFromPolicy(
                    replaced,
                    cast,
                    base,
                    scale.compareTo(Scale.SECONDS) <= 0
                            ? ".next" + scale.word() + "()"
                            : ".next().to" + scale.word() + "()");
        } else {
            drawByHelper(replaced, cast, base, unit == null || given == scale ? null : scale, positive);
        }
        if (unit instanceof Expr.Select select && given != null) {
            rewrite.replace(
                    new Span(
                            unit.span().end() - select.name().length(),
                            unit.span().end()),
                    scale.name());
        } else if (unit != null && given != scale) {
            rewrite.replace(unit.span(), rewrite.timeUnit(scale.name()));
        }
        return true;
    }

    private static Scale finerScale(@Nullable Scale given, Amount ttl) {
        boolean brief = ttl.range().min() > 0 && ttl.range().min() < FEWEST_STEPS * 1_000;
        return given == Scale.MILLISECONDS || brief || (given == null && !ttl.isKnown())
                ? Scale.MILLISECONDS
                : Scale.SECONDS;
    }

    /** Whether the call is known to have an overload with a Duration for its count and unit. */
    private boolean takesDuration() {
        return site.inner() == null
                && Objects.requireNonNull(site.command().lifetime()).place().equals(site.place())
                && context.client(site)
                        .known("duration:" + Values.nameOf(site.call()), Map.of(), rewrite)
                        .isPresent();
    }

    private void drawFromPolicy(Span replaced, String cast, Length base, String draw) {
        Length.AsDuration duration = base.asDuration(context, rewrite);
        String policy = rewrite.runtime("Ttl");
        if ((base.isDuration() || base.scale() != null)
                && isConstant(duration.kept())
                && rewrite.members().canTakeConstant()
                && isRepeated(base)) {
            // However a bare length is spelt, it gets one constant.
            String length =
                    namedBy(duration.kept()).isPresent() ? duration.quoted(rewrite) : Scale.literal(longest(), rewrite);
            String value = policy + ".atMost(" + length + ")";
            rewrite.replace(
                    replaced, cast + rewrite.members().constant(policy, nameFor(duration.kept()), value) + draw);
        } else {
            rewrite.surround(
                    replaced,
                    cast + policy + ".atMost(" + duration.before(),
                    duration.kept().span(),
                    duration.after() + ")" + draw);
        }
    }

    /** Whether the class gives the same length to another cache, or the project to two others. */
    private boolean isRepeated(Length base) {
        SourceType owner = site.method().owner();
        String written = base.expr().span().of(owner.file().text());
        String policy = nameFor(base.expr()) + ".";

        // Two places settle it, and looking further would make many findings quadratic.
        List<Place> same = context.facts().operations().all().stream()
                .filter(other -> other.choosesTtl() && !other.place().equals(site.place()))
                .filter(other -> Objects.requireNonNull(other.ttl()).range().max() == longest())
                .filter(other -> TtlArgument.of(context, other)
                        .map(argument -> argument.length()
                                .expr()
                                .span()
                                .of(other.method().file().text()))
                        // An earlier fix may have given it the constant.
                        .filter(length -> length.contains(policy)
                                || (length.equals(written) && new CacheProof(context).callsForJitter(other)))
                        .isPresent())
                .map(Operation::place)
                .distinct()
                .limit(2)
                .toList();
        return owner.outer() == null
                && (same.size() > 1
                        || same.stream()
                                .anyMatch(other -> other.method().owner().equals(owner)));
    }

    private boolean isConstant(Expr length) {
        Outline outline = context.outline(site.method());
        return Objects.requireNonNull(site.ttl()).isKnown()
                && Objects.requireNonNull(site.ttl()).range().isSingle()
                && Trees.within(length, Expr.Call.class).stream()
                        .allMatch(call -> context.resolver()
                                        .library(outline.valueOf(call))
                                        .meaning()
                                != Meaning.NONE)
                && Trees.within(length, Expr.Name.class).stream()
                        .map(Expr.Name::name)
                        .allMatch(name -> {
                            Field field = site.method().owner().field(name);
                            return !outline.declares(name)
                                    && (field == null
                                            ? Character.isUpperCase(name.charAt(0))
                                            : field.isStatic() && field.isFinal());
                        });
    }

    /** After the constant that gives the length, else after the length itself: {@code UP_TO_30_MINUTES}. */
    private String nameFor(Expr length) {
        return namedBy(length)
                .map(name -> "JITTERED_" + name)
                .orElseGet(() -> "UP_TO_"
                        + Scale.inWords(longest()).toUpperCase(Locale.ROOT).replace(' ', '_'));
    }

    private static Optional<String> namedBy(Expr length) {
        return Trees.within(length, Expr.class).stream()
                .map(Outline::nameOf)
                .filter(name -> Words.isConstantLike(name) && Scale.named(name).isEmpty())
                .findFirst();
    }

    private long longest() {
        return (long) Objects.requireNonNull(site.ttl()).range().max();
    }

    /** The finer scale is null where the count keeps its unit. */
    private void drawByHelper(Span replaced, String cast, Length base, @Nullable Scale finer, boolean positive) {
        Expr count = Trees.withoutParens(base.expr());
        String opening =
                cast + helper("long", "Duration", "\treturn ttl > 0 ? ttl - %s.nextLong(ttl / 5 + 1) : ttl;") + "(";
        if (finer == null) {
            rewrite.surround(replaced, opening, count.span(), ")");
            return;
        }
        opening += rewrite.quotePrimary(Objects.requireNonNull(base.unit())) + ".to" + finer.word() + "(";
        if (positive) {
            rewrite.surround(replaced, opening, count.span(), "))");
        } else {
            // -1 may stand for "no expiry", and must not become -60.
            rewrite.reviewUnless(context.isPure(site.method(), count), "the TTL would be worked out twice");
            String again = rewrite.quotePrimary(count);
            rewrite.surround(replaced, again + " > 0 ? " + opening, count.span(), ")) : " + again);
        }
    }

    /** The name of the class's method that shortens a Duration, and leaves one alone that means "no expiry". */
    String durationHelper() {
        return helper(
                rewrite.duration(),
                "long",
                "\tif (ttl == null || ttl.isNegative()) {",
                "\t\treturn ttl;",
                "\t}",
                "\treturn ttl.minusMillis(%s.nextLong(ttl.toMillis() / 5 + 1));");
    }

    private String helper(String type, String twin, String... body) {
        List<String> lines =
                new ArrayList<>(List.of(HELPER_COMMENT, "private static " + type + " %s(" + type + " ttl) {"));
        Stream.of(body).map(line -> line.replace("%s", rewrite.threadRandom())).forEach(lines::add);
        lines.add("}");
        return rewrite.members().method("jittered", lines, Set.of(twin));
    }
}
