package dev.cachelint.engine.analysis.key;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values as keys. */
public final class Keys {
    private static final Set<String> JOINING = Set.of("key", "link", "build", "concat", "combine", "compose");
    private static final int MAX_PARTS = 64;
    private static final int MAX_LENGTH = 512;
    private static final Pattern PLACEHOLDER =
            Pattern.compile("%(?:(\\d+)\\$)?[-#+0,(]*\\d*(?:\\.\\d+)?[a-mo-zA-Z]|\\{(\\d*)}");

    private final Resolver resolver;
    private final Amounts amounts;
    private final Wildcards wildcards;
    private final IdentityHashMap<Value, Key> known = new IdentityHashMap<>();

    public Keys(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.wildcards = new Wildcards(resolver);
    }

    public Key of(Value value) {
        return read(value, value);
    }

    /** The label is the nearest variable that holds the value, by which a wildcard is known. */
    private Key read(Value value, Value label) {
        boolean alone = Values.same(value, label);
        Key key = alone ? known.get(value) : null;
        if (key == null) {
            key = resolver.budget()
                    .spend(() -> Optional.of(compute(value, label)), Optional.<Key>empty())
                    .filter(read ->
                            read.parts().size() < MAX_PARTS && read.pattern().length() < MAX_LENGTH)
                    .orElseGet(() -> wildcards.unreadable(value));
            if (alone) {
                known.put(value, key);
            }
        }
        return key;
    }

    private Key compute(Value value, Value label) {
        if (value instanceof Value.Constant constant) {
            return constant.value() == null ? Key.NONE : Key.of(String.valueOf(constant.value()));
        }
        if (value instanceof Value.Named named) {
            return through(
                    named.name(),
                    read(
                            named.value(),
                            named.name().isEmpty() || named.value() instanceof Value.Named ? named.value() : value));
        }
        if (value instanceof Value.Arithmetic sum && sum.operator() == Operator.PLUS && !isSum(sum)) {
            return of(sum.left()).then(of(sum.right()));
        }
        if (value instanceof Value.Call call) return call(call, label);
        if (value instanceof Value.Choice choice) return choice(choice, label);
        if (value instanceof Value.Changed changed)
            return isBuilder(changed) ? of(changed.latest()) : read(changed.original(), label);
        if (value instanceof Value.Items items) return joined(items.items(), Key.of(":"));
        if (value instanceof Value.ClassObject type) return Key.of(type.type().simpleName());
        if (value instanceof Value.Element element
                && Values.bare(element.source()) instanceof Value.Items items
                && items.items().stream().noneMatch(item -> item instanceof Value.Unknown)) {
            // Varargs that a loop appends.
            return of(items);
        }
        if (value instanceof Value.Creation creation) return creation(creation, label);
        Value behind = resolver.expand(value);
        if (behind == null || behind instanceof Value.Setting) {
            return wildcards.of(behind == null ? value : behind, label);
        }
        return through(Values.nameOf(value), read(behind, value instanceof Value.Member ? value : label));
    }

    private boolean isSum(Value.Arithmetic sum) {
        return resolver.kindOf(sum.right()) == Role.Kind.NUMBER && resolver.kindOf(sum.left()) == Role.Kind.NUMBER;
    }

    private static Key through(String name, Key key) {
        return name.isEmpty() || key.parts().size() == key.wildcards().size() ? key : key.named(List.of(name));
    }

    private boolean isBuilder(Value value) {
        return resolver.typeOf(value).isForeign(Set.of("StringBuilder", "StringBuffer", "StringJoiner", "StrBuilder"));
    }

    private Key creation(Value.Creation creation, Value label) {
        Method maker = creation.place().method();
        if (creation.type() instanceof SourceType type && maker.equals(type.constant(maker.name()))) {
            return Key.of(maker.name());
        }
        if (creation.type().isForeign("StringJoiner") && creation.arguments().size() == 3) {
            return of(creation.arguments().get(1))
                    .named(List.of(of(creation.arguments().get(2)).pattern()));
        }
        if (isBuilder(creation) || creation.type().isForeign("String")) {
            boolean seeded = !creation.arguments().isEmpty()
                    && resolver.kindOf(creation.arguments().get(0)) != Role.Kind.NUMBER
                    && !creation.type().isForeign("StringJoiner");
            return seeded ? of(creation.arguments().get(0)) : Key.NONE;
        }
        return withWordsOf(creation.arguments(), wildcards.of(creation, label));
    }

    private Key choice(Value.Choice choice, Value label) {
        Optional<Boolean> truth = amounts.conditions().truth(choice.condition());
        if (truth.isPresent() || Values.isNull(choice.whenTrue()) || Values.isNull(choice.whenFalse())) {
            boolean first = truth.orElse(!Values.isNull(choice.whenTrue()));
            return read(first ? choice.whenTrue() : choice.whenFalse(), label);
        }
        Key one = of(choice.whenTrue());
        Key other = of(choice.whenFalse());
        if (one.identity().equals(other.identity()) || other.parts().isEmpty()) {
            return one.named(other.names());
        }
        if (one.parts().isEmpty()) {
            return other;
        }
        Key shared = Key.of(commonStart(one.pattern(), other.pattern()));
        Key rest = wildcards.either(choice, label, one, other);
        return shared.then(rest).named(one.names()).named(other.names()).named(List.of(one.pattern(), other.pattern()));
    }

    /** Up to a separator, so that no word is cut. */
    private static String commonStart(String one, String other) {
        int end = 0;
        for (int i = 0;
                i < Math.min(one.length(), other.length()) && one.charAt(i) == other.charAt(i) && one.charAt(i) != '*';
                i++) {
            end = Character.isLetterOrDigit(one.charAt(i)) ? end : i + 1;
        }
        return one.substring(0, end);
    }

    private Key call(Value.Call call, Value label) {
        if (wildcards.isEvident(call)) {
            return wildcards.of(call, label);
        }
        Value behind = resolver.expand(call);
        if (behind != null) {
            Key key = read(behind, call);
            // Where a method only passes data on, its call says more than its insides do.
            boolean opaque = key.parts().size() == 1
                    && key.parts().get(0) instanceof Key.Wildcard wildcard
                    && wildcard.kind() != Key.Kind.CONSTANT
                    && wildcard.kind() != Key.Kind.DATE
                    && wildcard.kind() != Key.Kind.GENERATED
                    && call.arguments().stream()
                            .noneMatch(argument -> resolver.fingerprint(argument) == wildcard.fingerprint());
            return opaque ? unread(call, label).named(key.names()) : through(call.name(), key);
        }
        Row row = resolver.clients().row(call);
        if (row != null && !row.result().isEmpty()) {
            int key = row.indexOf(Role.KEY);
            return key >= 0 ? of(call.argument(key)) : read(call.receiver(), label);
        }
        Key text = text(call, label);
        return text != null ? text : unread(call, label);
    }

    /** A builder that cannot be followed, and is given the key's words, is taken to join what it is given. */
    private Key unread(Value.Call call, Value label) {
        boolean joins = call.arguments().size() > 1 && Words.hasAny(call.name(), JOINING);
        Key joined = joins ? joined(spread(call.arguments()), Key.of(":")) : Key.NONE;
        return joined.hasBusinessWord()
                ? joined.named(List.of(call.name()))
                : withWordsOf(call.arguments(), wildcards.of(call, label));
    }

    /** What a hash or a jar's key builder is given still says what the key is for. */
    private Key withWordsOf(List<Value> arguments, Key wildcard) {
        Key key = wildcard;
        for (Value argument : arguments) {
            Key given = of(argument);
            key = key.named(given.names()).named(List.of(given.pattern()));
            key = key.named(given.wildcards().stream()
                    .filter(part -> part.kind() == Key.Kind.CONSTANT)
                    .map(Key.Wildcard::name)
                    .toList());
        }
        return key;
    }

    /** The JDK's and common libraries' ways to put strings together. */
    private @Nullable Key text(Value.Call call, Value label) {
        List<Value> arguments = call.arguments();
        return switch (call.name()) {
            case "toString",
                    "getBytes",
                    "trim",
                    "intern",
                    "toLowerCase",
                    "toUpperCase",
                    "name",
                    "getSimpleName",
                    "getName",
                    "longValue",
                    "intValue" ->
                arguments.size() == 1 && call.name().equals("toString") && !call.looksLikeInstanceCall()
                        ? read(arguments.get(0), arguments.get(0))
                        : itself(call);
            case "valueOf",
                    "encode",
                    "serialize",
                    "requireNonNull",
                    "singletonList",
                    "singleton",
                    "asList",
                    "newArrayList",
                    "toStr" ->
                arguments.size() == 1
                        ? read(arguments.get(0), Values.nameOf(arguments.get(0)).isEmpty() ? label : arguments.get(0))
                        : null;
            case "of" ->
                arguments.size() == 1 && resolver.receiverType(call).isForeign(Set.of("List", "Set", "ImmutableList"))
                        ? of(arguments.get(0))
                        : null;
            case "append", "concat" ->
                arguments.size() == 1 ? of(call.receiver()).then(of(arguments.get(0))) : null;
            case "add" -> isJoiner(call) ? of(call.receiver()).then(Key.of(":")).then(of(call.argument(0))) : null;
            case "formatted" -> format(of(call.receiver()), arguments);
            case "format" -> arguments.size() > 1 ? formatCall(arguments) : null;
            case "join", "joinWith" -> join(call);
            case "replace" -> arguments.size() == 2 ? replace(call) : null;
            case "setLength", "deleteCharAt" -> of(call.receiver());
            default -> null;
        };
    }

    private boolean isJoiner(Value.Call call) {
        Value root = call.receiver();
        while (Values.bare(root) instanceof Value.Call earlier && earlier.name().equals("add")) {
            root = earlier.receiver();
        }
        return isBuilder(root);
    }

    /** {@code getName()} is the receiver's text only for a class, and {@code name()} only for an enum constant. */
    private @Nullable Key itself(Value.Call call) {
        boolean naming = call.name().endsWith("ame");
        Value core = naming ? resolver.core(call.receiver()) : call;
        boolean named = core instanceof Value.ClassObject
                || (core instanceof Value.Creation && call.name().equals("name"));
        return !naming || named ? of(call.receiver()) : null;
    }

    private Key formatCall(List<Value> arguments) {
        int start = resolver.typeOf(arguments.get(0)).isForeign("Locale")
                        || Values.nameOf(arguments.get(0)).equals("ROOT")
                ? 1
                : 0;
        return format(of(arguments.get(start)), arguments.subList(start + 1, arguments.size()));
    }

    private Key format(Key template, List<Value> given) {
        List<Value> arguments = spread(given);
        Key key = Key.NONE.named(template.names());
        int used = 0;
        for (Key.Part part : template.parts()) {
            if (part instanceof Key.Text text) {
                Matcher placeholder = PLACEHOLDER.matcher(text.text());
                int from = 0;
                while (placeholder.find() && used < arguments.size()) {
                    key = key.then(Key.of(text.text().substring(from, placeholder.start())))
                            .then(of(arguments.get(position(placeholder, used++, arguments.size()))));
                    from = placeholder.end();
                }
                key = key.then(Key.of(text.text().substring(from)));
            } else {
                key = key.then(new Key(List.of(part), List.of()));
            }
        }
        // A template that cannot be read still takes its arguments.
        return template.wildcards().isEmpty()
                ? key
                : key.then(joined(arguments.subList(used, arguments.size()), Key.NONE));
    }

    private static int position(Matcher placeholder, int next, int count) {
        String digits = placeholder.group(1) != null ? placeholder.group(1) : placeholder.group(2);
        int position = digits == null || digits.isEmpty() || digits.length() > 2
                ? next
                : Integer.parseInt(digits) - (placeholder.group(1) != null ? 1 : 0);
        return position >= 0 && position < count ? position : next;
    }

    private static List<Value> spread(List<Value> arguments) {
        List<Value> all = new ArrayList<>();
        for (Value argument : arguments) {
            all.addAll(Values.bare(argument) instanceof Value.Items items ? spread(items.items()) : List.of(argument));
        }
        return all;
    }

    private Key join(Value.Call call) {
        List<Value> arguments = spread(call.arguments());
        Type owner = resolver.receiverType(call);
        boolean separatorFirst = owner.isForeign("String")
                || owner.isForeign("StrUtil")
                || call.name().equals("joinWith");
        return separatorFirst && !arguments.isEmpty()
                ? joined(arguments.subList(1, arguments.size()), of(arguments.get(0)))
                : joined(arguments, Key.of(":"));
    }

    private Key joined(List<Value> values, Key separator) {
        Key key = Key.NONE;
        for (int i = 0; i < values.size(); i++) {
            key = (i == 0 ? key : key.then(separator)).then(of(values.get(i)));
        }
        return key;
    }

    /** {@code "user:{id}".replace("{id}", id)}; on a wildcard, a replacement only cleans it. */
    private Key replace(Value.Call call) {
        Key template = of(call.receiver());
        String marker = of(call.argument(0)).pattern();
        Key key = Key.NONE.named(template.names());
        for (Key.Part part : template.parts()) {
            int at = part instanceof Key.Text text && !marker.isEmpty()
                    ? text.text().indexOf(marker)
                    : -1;
            key = at >= 0 && part instanceof Key.Text text
                    ? key.then(Key.of(text.text().substring(0, at)))
                            .then(of(call.argument(1)))
                            .then(Key.of(text.text().substring(at + marker.length())))
                    : key.then(new Key(List.of(part), List.of()));
        }
        return key;
    }
}
