package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Range;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.Units;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Locale;

/** Pieces of messages. */
public final class Phrases {
    private Phrases() {}

    /** Such as "`product:*`". A general wrapper's key is called after what its callers pass. */
    public static String key(Operation operation) {
        List<Key> known = operation.outermost().stream()
                .map(Operation::key)
                .filter(Key::hasBusinessWord)
                .toList();
        long kinds = known.stream().map(Key::family).distinct().count();
        return operation.key().hasBusinessWord() || known.isEmpty()
                ? key(operation.key())
                : key(known.get(0))
                        + (kinds == 1
                                ? ""
                                : " (and " + (kinds - 1) + (kinds == 2 ? " other kind" : " other kinds") + " of key)");
    }

    /** Where it has no words, its parts go by their names: "`{cacheName}:{id}`". */
    public static String key(Key written) {
        Key key = written.withConfiguredText();
        StringBuilder text = new StringBuilder();
        for (Key.Part part : key.parts()) {
            String name = part instanceof Key.Wildcard wildcard
                            && Words.of(key.pattern()).isEmpty()
                    ? wildcard.name()
                    : "";
            text.append(
                    part instanceof Key.Text own
                            ? own.text()
                            : name.isEmpty() ? "*" : key.parts().size() == 1 ? name : "{" + name + "}");
        }
        return "`" + text.toString().replaceAll("\\*+", "*").replaceAll("\\p{Cntrl}", "?") + "`";
    }

    public static String everyKey(Key key) {
        return (key.parts().size() == 1 && key.varies()) || Words.of(key(key)).isEmpty()
                ? "every key"
                : "every " + key(key) + " key";
    }

    /** Such as "the caches `book` and `author`". */
    public static String caches(List<String> names) {
        List<String> quoted = names.stream().map(name -> "`" + name + "`").toList();
        return switch (names.size()) {
            case 0 -> "these caches";
            case 1 -> "the cache " + quoted.get(0);
            case 2 -> "the caches " + quoted.get(0) + " and " + quoted.get(1);
            default -> "the cache " + quoted.get(0) + " and " + (names.size() - 1) + " others";
        };
    }

    /** The remedy for a property that stands for these caches. Spring keeps a name whole only in brackets. */
    public static String setting(KnownProperty property, List<String> caches, String ttl) {
        String cache =
                caches.stream().filter(name -> !name.isEmpty()).findFirst().orElse("NAME");
        return Dialect.COMMON
                .text("configured:" + property.name().toLowerCase(Locale.ROOT))
                .orElseThrow()
                .replace(".{cache}", cache.matches("[A-Za-z0-9_-]+") ? "." + cache : "[" + cache + "]")
                .replace("{ttl}", ttl);
    }

    /** Such as "1 hour" or "the same configured TTL". */
    public static String length(Amount ttl) {
        if (ttl.is(Amount.Trait.ALIGNED)) {
            return "a TTL that ends at one wall-clock instant";
        }
        Range range = ttl.range();
        if (ttl.is(Amount.Trait.CONFIGURED)) {
            return "the same configured TTL"
                    + (range.isSingle()
                            ? " (" + Units.format(range.min())
                                    + (ttl.is(Amount.Trait.FROM_FILE) ? " in the configuration files)" : " by default)")
                            : "");
        }
        if (range.isSingle()) {
            return Units.format(range.min());
        }
        return range.min() > 0 ? Units.format(range.min()) + " or " + Units.format(range.max()) : "the same TTL";
    }
}
