package shop.common;

public final class Seconds {
    public static final long MINUTE = 60;
    public static final long HOUR = 60 * MINUTE;

    private Seconds() {}
}
