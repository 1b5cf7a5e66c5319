package dev.cachelint.engine.analysis.key;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Beans;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values as keys. */
public final class Keys {

    private static final Key SEPARATOR = Key.of(":");
    private static final Pattern PLACEHOLDER =
            Pattern.compile("%(?:(\\d+)\\$)?[-#+0,(]*\\d*(?:\\.\\d+)?[a-mo-zA-Z]|\\{(\\d*)}");

    private final Resolver resolver;
    private final Amounts amounts;
    private final Wildcards wildcards;
    private final Memo<Value, Key> known;

    public Keys(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
        Key cycle = new Key(List.of(new Key.Wildcard(-1, Key.Kind.UNREADABLE, "", false, Value.UNKNOWN)), List.of());
        this.known = resolver.memo(value -> compute(value, value), cycle);
        this.wildcards = new Wildcards(resolver);
    }

    public Key of(Value value) {
        return read(value, value);
    }

    /** The pattern of the keys in a map or a list, where they can be seen; else the value as one key. */
    public Key ofEach(Value collection) {
        Key each = sharedBy(collection);
        return each != null ? each : of(collection);
    }

    private @Nullable Key sharedBy(Value collection) {
        List<Key> found =
                new Batches(resolver, collection).keys().stream().map(this::of).toList();
        boolean alike = !found.isEmpty()
                && found.get(0).varies()
                && found.get(0).hasBusinessWord()
                && found.stream()
                        .allMatch(key -> key.pattern().equals(found.get(0).pattern()));
        return alike ? found.get(0) : null;
    }

    /** The label is the nearest variable that holds the value, by which a wildcard is known. */
    private Key read(Value value, Value label) {
        return Values.same(value, label) || value instanceof Value.Stored
                ? known.of(value)
                : resolver.limits().step(() -> compute(value, label));
    }

    private Key compute(Value value, Value label) {
        if (value instanceof Value.Constant constant) {
            return constant.value() == null ? Key.NONE : Key.of(String.valueOf(constant.value()));
        }
        if (value instanceof Value.Named named && named.type() instanceof SourceType type && Beans.isData(type)) {
            return wildcards.of(Values.bare(value), value);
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
        Value collection = Batches.iteratedBy(value);
        Key each = collection == null ? null : sharedBy(collection);
        if (each != null) {
            return each.varyingWith(value, resolver.fingerprint(value));
        }
        if (value instanceof Value.Call call) return call(call, label);
        if (value instanceof Value.Choice choice) return choice(choice, label);
        if (value instanceof Value.Changed changed)
            return isBuilder(changed) ? of(changed.latest()) : read(changed.original(), label);
        if (value instanceof Value.Items items) return joined(items.items(), SEPARATOR);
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
        return resolver.typeOf(value).is(TypeGroup.TEXT_BUILDER);
    }

    private Key creation(Value.Creation creation, Value label) {
        Method maker = creation.place().method();
        if (creation.type() instanceof SourceType type && maker.equals(type.constant(maker.name()))) {
            return Key.of(maker.name());
        }
        Row client = resolver.clients().row(creation);
        if (client != null && client.indexOf(Role.KEY) >= 0) {
            return of(creation.arguments().get(client.indexOf(Role.KEY)));
        }
        LibraryCall made = resolver.library(creation);
        if (made.meaning() == Meaning.JOINER) {
            return made.operands().size() == 3
                    ? of(made.operand(1)).named(List.of(of(made.operand(2)).pattern()))
                    : Key.NONE;
        }
        if (made.meaning() == Meaning.SAME) {
            // A builder may be given its capacity.
            boolean empty = made.operands().isEmpty()
                    || (isBuilder(creation) && resolver.kindOf(made.operand(0)) == Role.Kind.NUMBER);
            return empty ? Key.NONE : of(made.operand(0));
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
        if (one.identity().equals(other.identity())) {
            return one.named(other.names());
        }
        if (one.parts().isEmpty() || other.parts().isEmpty()) {
            Key longer = one.parts().isEmpty() ? other : one.named(other.names());
            return longer.atTimes(longer.words());
        }
        Key shared = Key.of(commonStart(one.pattern(), other.pattern()));
        Set<String> words = one.words();
        words.addAll(other.words());
        words.removeAll(shared.words());
        Key rest = wildcards.either(choice, label, one, other).atTimes(words);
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
            return opaque ? unread(call, label).then(key.withoutParts()) : through(call.name(), key);
        }
        Row row = resolver.clients().row(call);
        if (row != null && !row.result().isEmpty()) {
            int key = row.indexOf(Role.KEY);
            return key >= 0 ? of(call.argument(key)) : read(call.receiver(), label);
        }
        Key text = text(resolver.library(call), label);
        return text != null ? text : unread(call, label);
    }

    /** A builder that cannot be followed, and is given the key's words, is taken to join what it is given. */
    private Key unread(Value.Call call, Value label) {
        boolean joins = call.arguments().size() > 1 && Term.JOINING.isIn(call.name());
        Key joined = joins ? joined(spread(call.arguments()), SEPARATOR) : Key.NONE;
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

    /** The libraries' ways to put strings together. */
    private @Nullable Key text(LibraryCall call, Value label) {
        Value first = call.operand(0);
        return switch (call.meaning()) {
            case SAME ->
                read(first, Values.nameOf(first).isEmpty() && call.fact().isStatic() ? label : first);
            case CLASS_NAME -> resolver.core(first) instanceof Value.ClassObject ? of(first) : null;
            case CONSTANT_NAME -> resolver.core(first) instanceof Value.Creation ? of(first) : null;
            case APPEND -> of(first).then(of(call.operand(1)));
            // Any other length mostly takes a last separator away.
            case TRUNCATE ->
                Values.bare(call.operand(1)) instanceof Value.Constant length && Objects.equals(length.value(), 0)
                        ? Key.NONE
                        : of(first);
            case APPEND_ITEM -> of(first).then(SEPARATOR).then(of(call.operand(1)));
            case FORMAT -> {
                int template =
                        resolver.typeOf(first).is(TypeGroup.LOCALE) || TypeGroup.LOCALE.has(ownerOf(first)) ? 1 : 0;
                yield call.operands().size() > 1 ? format(of(call.operand(template)), call.from(template + 1)) : null;
            }
            case JOIN -> call.operands().isEmpty() ? null : joined(spread(call.operands()), SEPARATOR);
            case JOIN_WITH -> joined(spread(call.from(1)), of(first));
            case REPLACE -> replace(of(first), of(call.operand(1)).pattern(), call.operand(2));
            default -> null;
        };
    }

    /** The {@code Locale} of {@code Locale.ROOT}. */
    private static String ownerOf(Value value) {
        return Values.parts(value).isEmpty()
                ? ""
                : Values.nameOf(Values.parts(value).get(0));
    }

    private Key format(Key template, List<Value> given) {
        List<Value> arguments = spread(given);
        Key key = template.withoutParts();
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

    private Key joined(List<Value> values, Key separator) {
        Key key = Key.NONE;
        for (int i = 0; i < values.size(); i++) {
            key = (i == 0 ? key : key.then(separator)).then(of(values.get(i)));
        }
        return key;
    }

    /** {@code "user:{id}".replace("{id}", id)}; on a wildcard, a replacement only cleans it. */
    private Key replace(Key template, String marker, Value replacement) {
        Key key = template.withoutParts();
        for (Key.Part part : template.parts()) {
            int at = part instanceof Key.Text text && !marker.isEmpty()
                    ? text.text().indexOf(marker)
                    : -1;
            key = at >= 0 && part instanceof Key.Text text
                    ? key.then(Key.of(text.text().substring(0, at)))
                            .then(of(replacement))
                            .then(Key.of(text.text().substring(at + marker.length())))
                    : key.then(new Key(List.of(part), List.of()));
        }
        return key;
    }
}
