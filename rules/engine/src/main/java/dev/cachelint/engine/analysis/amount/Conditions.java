package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.Optional;

/** Decides conditions where constants settle them, as {@code seconds > 0} is for a caller that passes -1. */
public final class Conditions {
    private static final Optional<Boolean> UNKNOWN = Optional.empty();

    private final Resolver resolver;
    private final Amounts amounts;
    private final Memo<Value, Optional<Boolean>> truths;
    private final Memo<Value, Boolean> chances;
    private final Memo<Value, Boolean> constants;

    Conditions(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.truths = resolver.memo(condition -> decide(spelledOut(condition, resolver)), UNKNOWN);
        this.constants = resolver.memo(this::looksConstant, false);
        this.chances = resolver.memo(this::findChance, false);
    }

    /** The test itself, where the code has given it a name: a variable's, or that of a helper in the same class. */
    public static Value spelledOut(Value condition, Resolver resolver) {
        Value test = Values.bare(condition);
        while (test instanceof Value.Call call && call.access() == Value.Access.IMPLICIT) {
            Value result = resolver.expand(call);
            if (result == null
                    || !(Values.bare(result) instanceof Value.Arithmetic
                            || Values.bare(result) instanceof Value.Call)) {
                break;
            }
            test = Values.bare(result);
        }
        return test;
    }

    public boolean isFalse(Value condition) {
        return !truth(condition).orElse(true);
    }

    public Optional<Boolean> truth(Value condition) {
        return truths.of(condition);
    }

    /** Whether a draw, a hash or a remainder decides it. What is merely passed to some call decides nothing. */
    boolean isChance(Value condition) {
        return chances.of(condition);
    }

    private boolean findChance(Value value) {
        if (!(value instanceof Value.Call call)) {
            return (value instanceof Value.Arithmetic sum && sum.operator() == Operator.REMAINDER)
                    || Values.parts(value).stream().anyMatch(this::isChance);
        }
        Value result = call.access() == Value.Access.IMPLICIT ? resolver.expand(call) : null;
        return switch (call.meaningByName()) {
            case DRAW, DRAW_WHOLE, DRAW_FRACTION, HASH, REMAINDER -> true;
            case ABS, ROUND -> isChance(call.argument(0));
            default -> result != null && isChance(result);
        };
    }

    private Optional<Boolean> decide(Value condition) {
        if (condition instanceof Value.Constant constant && constant.value() instanceof Boolean truth) {
            return Optional.of(truth);
        }
        if (condition instanceof Value.Call call
                && (call.meaningByName() == Meaning.IS_NULL || call.meaningByName() == Meaning.NOT_NULL)) {
            return isNull(call.argument(0)).map(truth -> truth == (call.meaningByName() == Meaning.IS_NULL));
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
        Role.Kind kind = constants.of(value) ? resolver.kindOf(value) : Role.Kind.ANY;
        return kind == Role.Kind.NUMBER || kind == Role.Kind.DURATION;
    }

    private boolean looksConstant(Value value) {
        if (value instanceof Value.Call call
                && call.looksLikeInstanceCall()
                && (isAnnotation(call.receiver()) || Values.bare(call.receiver()) instanceof Value.Member)) {
            return isAnnotation(call.receiver()) || Words.isConstantLike(Values.nameOf(Values.bare(call.receiver())));
        }
        return value instanceof Value.Constant
                || value instanceof Value.Self
                || value instanceof Value.TypeName
                || value instanceof Value.Creation
                || (!Values.parts(value).isEmpty()
                        && Values.parts(value).stream().allMatch(constants::of));
    }

    private boolean isAnnotation(Value receiver) {
        return receiver instanceof Value.Named named
                && named.type() instanceof SourceType type
                && type.file().vocabulary().mentionsAny(TypeGroup.RETENTION.simpleNames());
    }
}
