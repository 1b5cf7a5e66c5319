package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Range;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.knowledge.Units;

/** Pieces of messages. */
public final class Phrases {
    private Phrases() {}

    /** Such as "`product:*`", or what fills a key that has no text. */
    public static String key(Key key) {
        String name = key.parts().size() == 1 && !key.wildcards().isEmpty()
                ? key.wildcards().get(0).name()
                : "";
        return "`" + (name.isEmpty() ? key.pattern().replaceAll("\\p{Cntrl}", "?") : name) + "`";
    }

    public static String everyKey(Key key) {
        return key.parts().size() == key.wildcards().size() ? "every key" : "every " + key(key) + " key";
    }

    /** Such as "3600 s" or "the same configured TTL". */
    public static String length(Amount ttl) {
        if (ttl.is(Amount.Trait.ALIGNED)) {
            return "a TTL that ends at one wall-clock instant";
        }
        Range range = ttl.range();
        if (ttl.is(Amount.Trait.CONFIGURED)) {
            return "the same configured TTL"
                    + (range.isSingle() ? " (" + Units.format(range.min()) + " by default)" : "");
        }
        if (range.isSingle()) {
            return Units.format(range.min());
        }
        return range.min() > 0 ? Units.format(range.min()) + " or " + Units.format(range.max()) : "the same TTL";
    }
}
