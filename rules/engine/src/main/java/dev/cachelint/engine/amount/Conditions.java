package dev.cachelint.engine.amount;

import dev.cachelint.engine.catalogue.Role;
import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.model.Words;
import dev.cachelint.engine.program.SourceType;
import dev.cachelint.engine.resolve.Resolver;
import java.util.Optional;
import java.util.Set;

/** Decides conditions where constants settle them, as {@code seconds > 0} is for a caller that passes -1. */
public final class Conditions {
    private static final Optional<Boolean> UNKNOWN = Optional.empty();

    private final Resolver resolver;
    private final Amounts amounts;

    Conditions(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
    }

    public boolean isFalse(Value condition) {
        return !truth(condition).orElse(true);
    }

    public Optional<Boolean> truth(Value condition) {
        return resolver.budget().spend(() -> decide(Values.bare(condition)), UNKNOWN);
    }

    private Optional<Boolean> decide(Value condition) {
        if (condition instanceof Value.Constant constant && constant.value() instanceof Boolean truth) {
            return Optional.of(truth);
        }
        if (condition instanceof Value.Call call
                && call.arguments().size() == 1
                && Set.of("isNull", "nonNull", "isNotNull").contains(call.name())) {
            return isNull(call.argument(0)).map(truth -> truth == call.name().equals("isNull"));
        }
        if (!(condition instanceof Value.Arithmetic test)) {
            return UNKNOWN;
        }
        return switch (test.operator()) {
            case NOT -> truth(test.left()).map(truth -> !truth);
            case AND -> either(test, false);
            case OR -> either(test, true);
            case EQUAL -> equal(test.left(), test.right());
            case NOT_EQUAL -> equal(test.left(), test.right()).map(truth -> !truth);
            case LESS -> less(test.left(), test.right());
            case GREATER -> less(test.right(), test.left());
            case LESS_OR_EQUAL -> less(test.right(), test.left()).map(truth -> !truth);
            case GREATER_OR_EQUAL -> less(test.left(), test.right()).map(truth -> !truth);
            default -> UNKNOWN;
        };
    }

    /** For an operator that one operand of the deciding value settles. */
    private Optional<Boolean> either(Value.Arithmetic test, boolean deciding) {
        Optional<Boolean> left = truth(test.left());
        if (left.isPresent()) {
            return left.get() == deciding ? left : truth(test.right());
        }
        return truth(test.right()).filter(truth -> truth == deciding);
    }

    private Optional<Boolean> equal(Value left, Value right) {
        if (left instanceof Value.Constant && Values.isNull(left)) return isNull(right);
        if (right instanceof Value.Constant && Values.isNull(right)) return isNull(left);
        Range one = range(left);
        Range other = one.isKnown() ? range(right) : one;
        if (one.max() < other.min() || other.max() < one.min()) {
            return Optional.of(false);
        }
        return one.isSingle() && other.isSingle() ? Optional.of(true) : UNKNOWN;
    }

    private Optional<Boolean> isNull(Value value) {
        Value bare = Values.bare(value);
        if (bare instanceof Value.Constant constant) {
            return Optional.of(constant.value() == null);
        }
        return bare instanceof Value.Creation || range(value).min() > 0 ? Optional.of(false) : UNKNOWN;
    }

    private Optional<Boolean> less(Value left, Value right) {
        Range one = range(left);
        Range other = one.isKnown() ? range(right) : one;
        return one.max() < other.min() ? Optional.of(true) : one.min() >= other.max() ? Optional.of(false) : UNKNOWN;
    }

    private Range range(Value value) {
        if (!isCheapNumber(value)) {
            return Range.UNKNOWN;
        }
        Amount amount = amounts.of(value);
        return amount.isKnown() && !amount.is(Amount.Trait.CLOCK) ? amount.range() : Range.UNKNOWN;
    }

    /** Following what an entity or a service returns would parse much and settle nothing. */
    private boolean isCheapNumber(Value value) {
        Value root = Values.bare(value);
        while (root instanceof Value.Call call && call.looksLikeInstanceCall() && !isAnnotation(call.receiver())) {
            root = Values.bare(call.receiver());
            if (!(root instanceof Value.Call
                    || root instanceof Value.Creation
                    || Words.isConstantLike(Values.nameOf(root)))) {
                return false;
            }
        }
        Role.Kind kind = root instanceof Value.Parameter ? Role.Kind.ANY : resolver.kindOf(value);
        return kind == Role.Kind.NUMBER || kind == Role.Kind.DURATION;
    }

    private boolean isAnnotation(Value receiver) {
        return receiver instanceof Value.Named named
                && named.type() instanceof SourceType type
                && type.file().vocabulary().mentions("Retention");
    }
}
