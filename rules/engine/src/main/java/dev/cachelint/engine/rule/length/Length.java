package dev.cachelint.engine.rule.length;

import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Trees;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A length of time as it is written: a Duration, a count of a fixed scale, or a count beside a {@code TimeUnit}.
 *
 * @param scale of the count; null for a Duration, or where only the unit's expression can tell
 * @param unit the {@code TimeUnit} argument
 */
public record Length(
        Expr expr,
        Value value,
        @Nullable Scale scale,
        @Nullable Expr unit) {
    /** The text that makes a Duration of a part of the expression. */
    public record AsDuration(String before, Expr kept, String after) {
        public String quoted(Rewrite rewrite) {
            return before + rewrite.quote(kept) + after;
        }
    }

    /** The TTL of a client call, where it is an argument of the call that takes it. */
    public static Optional<Length> takenBy(FixContext context, Lifetime lifetime) {
        if (!(lifetime.place().expr() instanceof Expr.Call written)
                || !(context.outline(lifetime.place().method()).valueOf(written) instanceof Value.Call call)
                || lifetime.role().isPointInTime()
                || lifetime.role() == Role.POLICY) {
            return Optional.empty();
        }
        Value given = lifetime.value();
        if (Values.same(given, call) || context.resolver().typeOf(given).is(TypeGroup.EXPIRATION)) {
            return ofExpiration(context, given);
        }
        Expr count = argument(call, lifetime.value());
        Expr unit = argument(call, lifetime.unit());
        if (count == null) {
            return Optional.empty();
        }
        if (lifetime.role() == Role.DURATION) {
            return Optional.of(new Length(count, lifetime.value(), null, null));
        }
        if (lifetime.unit() != null && context.resolver().kindOf(lifetime.unit()) != Role.Kind.TEXT) {
            return Optional.of(counted(count, lifetime.value(), unit));
        }
        // Old Jedis takes "EX" or "PX".
        double millis = lifetime.unit() == null
                ? lifetime.role().millis()
                : context.facts().amounts().unit(lifetime.unit());
        return Scale.lasting(millis).map(scale -> new Length(count, lifetime.value(), scale, null));
    }

    /** {@code Expiration.seconds(3600)}, where it is made on the spot. */
    private static Optional<Length> ofExpiration(FixContext context, Value expiration) {
        LibraryCall factory = context.resolver().library(expiration);
        if (factory.meaning() != Meaning.LENGTH
                || !(expiration instanceof Value.Call call && call.place().expr() instanceof Expr.Call written)) {
            return Optional.empty();
        }
        Expr first = written.arguments().get(0);
        return Optional.of(
                written.arguments().size() > 1
                        ? counted(first, call.argument(0), written.arguments().get(1))
                        : new Length(
                                first,
                                call.argument(0),
                                Scale.lasting(factory.fact().unit()).orElse(null),
                                null));
    }

    public static Length counted(Expr count, Value value, @Nullable Expr unit) {
        return new Length(count, value, Scale.spelt(unit).orElse(null), unit);
    }

    /** Where a value is written among a call's arguments. */
    public static @Nullable Expr argument(Value.Call call, @Nullable Value value) {
        for (int i = 0; i < call.arguments().size(); i++) {
            if (Values.same(call.argument(i), value) && call.place().expr() instanceof Expr.Call written) {
                return written.arguments().get(i);
            }
        }
        return null;
    }

    public boolean isDuration() {
        return scale == null && unit == null;
    }

    /** The {@code Ttl} that it is drawn from, as in {@code POLICY.nextSeconds()}. */
    public Optional<Expr> policy(FixContext context) {
        Expr operand = expr instanceof Expr.Cast cast ? cast.operand() : expr;
        LibraryCall draw = context.resolver().library(Values.bare(value));
        return operand instanceof Expr.Call call
                        && draw.meaning() == Meaning.DRAW_TTL
                        && (isDuration()
                                || (scale != null
                                        && scale.millis() == draw.fact().unit()))
                ? Optional.ofNullable(call.target())
                : Optional.empty();
    }

    /** It undoes a conversion such as {@code HOURS.toSeconds(2)} where it finds one, and does not add a second. */
    public AsDuration asDuration(FixContext context, Rewrite rewrite) {
        if (isDuration()) {
            return new AsDuration("", expr, "");
        }
        Optional<Expr> policy = policy(context);
        if (policy.isPresent()) {
            return new AsDuration("", policy.get(), ".next()");
        }
        if (scale == null) {
            return new AsDuration(
                    Scale.MILLISECONDS.factory(rewrite) + rewrite.quotePrimary(Objects.requireNonNull(unit))
                            + ".toMillis(",
                    expr,
                    "))");
        }
        Expr operand = expr instanceof Expr.Cast cast ? cast.operand() : expr;
        if (operand instanceof Expr.Call conversion
                && conversion.target() != null
                && Values.bare(value) instanceof Value.Call call
                && (call.name().equals("to" + scale.word()) || call.name().equals("get" + scale.word()))) {
            if (call.arguments().isEmpty()
                    && context.resolver().typeOf(call.receiver()).is(TypeGroup.DURATION)) {
                return new AsDuration("", conversion.target(), "");
            }
            Optional<Scale> from = Scale.spelt(conversion.target()).filter(coarser -> coarser.compareTo(scale) >= 0);
            if (from.isPresent() && call.arguments().size() == 1) {
                return new AsDuration(
                        from.get().factory(rewrite), conversion.arguments().get(0), ")");
            }
        }
        return new AsDuration(scale.factory(rewrite), Trees.withoutParens(expr), ")");
    }

    /** The ways to write it somewhere else, by their names in a dialect. */
    public Map<String, Supplier<String>> parts(FixContext context, Rewrite rewrite) {
        Map<String, Supplier<String>> parts = new HashMap<>();
        Supplier<String> given = () -> rewrite.quote(expr) + (unit == null ? "" : ", " + rewrite.quote(unit));
        parts.put("ttl", given);
        parts.put("millis", () -> quotedAsMillis(rewrite));
        parts.put("duration", () -> asDuration(context, rewrite).quoted(rewrite));
        parts.put(
                "counted",
                unit != null
                        ? given
                        : () -> quotedAsMillis(rewrite) + ", " + rewrite.timeUnit(Scale.MILLISECONDS.name()));
        if (isDuration() || scale == Scale.SECONDS) {
            parts.put(isDuration() ? "given-duration" : "seconds", () -> rewrite.quote(expr));
        }
        return parts;
    }

    private String quotedAsMillis(Rewrite rewrite) {
        if (isDuration()) {
            return rewrite.quotePrimary(expr) + ".toMillis()";
        }
        if (scale == Scale.MILLISECONDS) {
            return rewrite.quote(expr);
        }
        String from = unit != null
                ? rewrite.quotePrimary(unit)
                : rewrite.timeUnit(Objects.requireNonNull(scale).name());
        return from + ".toMillis(" + rewrite.quote(expr) + ")";
    }
}
