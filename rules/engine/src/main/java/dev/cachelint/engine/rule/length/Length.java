package dev.cachelint.engine.rule.length;

import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Trees;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
        if (Values.same(lifetime.value(), call)) {
            return ofExpiration(written, call);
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

    private static Optional<Length> ofExpiration(Expr.Call written, Value.Call call) {
        List<Expr> arguments = written.arguments();
        return Optional.ofNullable(
                switch (call.name() + "/" + arguments.size()) {
                    case "seconds/1" -> new Length(arguments.get(0), call.argument(0), Scale.SECONDS, null);
                    case "milliseconds/1" -> new Length(arguments.get(0), call.argument(0), Scale.MILLISECONDS, null);
                    case "from/1" -> new Length(arguments.get(0), call.argument(0), null, null);
                    case "from/2" -> counted(arguments.get(0), call.argument(0), arguments.get(1));
                    default -> null;
                });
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

    /** It undoes a conversion such as {@code HOURS.toSeconds(2)} where it finds one, and does not add a second. */
    public AsDuration asDuration(FixContext context, Rewrite rewrite) {
        if (isDuration()) {
            return new AsDuration("", expr, "");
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
                    && context.resolver().typeOf(call.receiver()).name().equals("java.time.Duration")) {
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

    /** As a count of milliseconds, to be written somewhere else. */
    public String quotedAsMillis(Rewrite rewrite) {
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
