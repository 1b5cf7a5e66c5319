package shop.store;

import lombok.experimental.UtilityClass;

@UtilityClass
public class Lifetimes {
    public static final long HOUR_SECONDS = 3600;
}
