package dev.cachelint.engine.analysis.amount;

/**
 * The values that a number can take, with NaN for unknown.
 *
 * @param step the distance between neighbouring values, or 0
 */
public record Range(double min, double max, double step) {
    public static final Range UNKNOWN = new Range(Double.NaN, Double.NaN, 0);

    public static Range of(double value) {
        return new Range(value, value, 0);
    }

    public boolean isKnown() {
        return !Double.isNaN(min) && !Double.isNaN(max);
    }

    public boolean isSingle() {
        return min == max;
    }

    /** As authors count it: {@code nextInt(360)} is 360 wide. */
    public double width() {
        return isSingle() ? 0 : max - min + step;
    }

    Range plus(Range other) {
        return new Range(min + other.min, max + other.max, Math.max(step, other.step));
    }

    Range negated() {
        return new Range(-max, -min, step);
    }

    Range times(Range other) {
        double a = min * other.min;
        double b = min * other.max;
        double c = max * other.min;
        double d = max * other.max;
        double scaled = Math.max(step * Math.abs(other.max), other.step * Math.abs(max));
        return new Range(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)), scaled);
    }

    Range dividedBy(Range other) {
        return other.isSingle() && other.min > 0
                ? new Range(min / other.min, max / other.min, step / other.min)
                : UNKNOWN;
    }

    Range truncated() {
        return new Range(towardsZero(min), towardsZero(max), Math.max(1, step));
    }

    private static double towardsZero(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    Range or(Range other) {
        return new Range(Math.min(min, other.min), Math.max(max, other.max), Math.max(step, other.step));
    }
}
