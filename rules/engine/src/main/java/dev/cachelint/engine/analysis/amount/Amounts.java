package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.analysis.amount.Amount.Trait;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.knowledge.Units;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Beans;
import dev.cachelint.engine.semantic.resolve.ConfiguredVariables;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads values as amounts. */
public final class Amounts {

    private final Resolver resolver;
    private final LibraryAmounts library;
    private final Arithmetic arithmetic;
    private final Conditions conditions;
    private final Attributes attributes;
    private final Memo<Value, Amount> known;

    public Amounts(Resolver resolver) {
        this.resolver = resolver;
        this.known = resolver.memo(this::compute, Amount.COMPUTED);
        this.library = new LibraryAmounts(resolver, this);
        this.arithmetic = new Arithmetic(resolver, this);
        this.conditions = new Conditions(resolver, this);
        this.attributes = new Attributes(resolver);
    }

    public Conditions conditions() {
        return conditions;
    }

    public Arithmetic arithmetic() {
        return arithmetic;
    }

    public Attributes attributes() {
        return attributes;
    }

    public Amount of(Value value) {
        return known.of(value);
    }

    /** The length of a {@code TimeUnit} or {@code ChronoUnit} in milliseconds, or NaN. */
    public double unit(Value unit) {
        Value core = resolver.core(unit);
        if (resolver.means(core, Meaning.SAME)) {
            return unit(resolver.library(core).operand(0));
        }
        return Units.named(
                core instanceof Value.Constant constant
                        ? String.valueOf(constant.value())
                        : core instanceof Value.Member member ? member.name() : "");
    }

    /** In milliseconds, where a call takes a count beside its unit. */
    public Amount inUnit(Value count, Value unit, Place place) {
        Amount given = of(count);
        // A setting's name cannot be changed without breaking deployments, so the unit written beside it wins.
        boolean onlyNamed = given.traits().equals(Set.of(Trait.CONFIGURED, Trait.FROM_FILE))
                || (given.traits().equals(Set.of(Trait.CONFIGURED))
                        && !given.range().isKnown());
        Amount amount = (onlyNamed ? given.withUnit(Double.NaN) : given).takenAs(unit(unit), place);
        if (Values.bare(unit) instanceof Value.Parameter) {
            return amount.with(Trait.OPEN);
        }
        // The sign is known even when the unit is not.
        return given.isNever() ? amount.withRange(given.range()) : amount;
    }

    private Amount compute(Value value) {
        if (value instanceof Value.Constant constant) return constant(constant.value());
        if (value instanceof Value.Named named)
            return withUnitOfName(converted(of(named.value()), named.type()), named.name(), value);
        if (value instanceof Value.Arithmetic sum) return arithmetic.of(sum);
        if (value instanceof Value.Call call) return withUnitOfName(call(call), call.name(), value);
        if (value instanceof Value.Member member) return withUnitOfName(member(member), member.name(), value);
        if (value instanceof Value.Parameter parameter) return parameter(parameter);
        if (value instanceof Value.Choice choice) return choice(choice);
        if (value instanceof Value.Stored stored) return stored(stored);
        if (value instanceof Value.Creation creation)
            return Objects.requireNonNullElse(library.of(creation, creation.place()), Amount.COMPUTED);
        if (value instanceof Value.Changed changed) return new ClockAmounts(resolver, this).changed(changed);
        if (value instanceof Value.Setting setting) return setting(setting.fallback());
        if (value instanceof Value.Closure closure) return any(closure.results());
        if (value instanceof Value.Carried carried) {
            Amount start = of(carried.initial());
            return start.and(any(carried.updates()), Range.UNKNOWN).with(Trait.GROWING);
        }
        Value behind = resolver.expand(value);
        return behind != null ? of(behind) : isOneOfSettings(value) ? Amount.CONFIGURED : opaque(value);
    }

    /** Whether it is the current element of a loop over a configured map or list. */
    private boolean isOneOfSettings(Value value) {
        Value source = value instanceof Value.Element element
                ? element.source()
                : value instanceof Value.Handed handed && handed.call() != null
                        ? handed.call().receiver()
                        : Value.UNKNOWN;
        while (Values.bare(source) instanceof Value.Call view && resolver.means(view, Meaning.SAME_KEYS)) {
            source = view.receiver();
        }
        return Values.bare(source) instanceof Value.Call getter && Beans.holdsSettings(resolver.receiverType(getter));
    }

    private Amount any(List<Value> values) {
        return values.stream().map(this::of).reduce(Amount::or).orElse(Amount.COMPUTED);
    }

    private static Amount constant(@Nullable Object value) {
        if (value instanceof Number number) {
            Amount amount = Amount.of(number.doubleValue());
            return value instanceof Double ? amount.with(Trait.FRACTIONAL) : amount;
        }
        if (value instanceof String text) {
            return text.matches("-?\\d{1,18}") ? Amount.of(Double.parseDouble(text)) : Amount.of(Range.UNKNOWN);
        }
        return Amount.of(0);
    }

    private static Amount converted(Amount amount, @Nullable Type type) {
        if (type != null && (type.is(TypeGroup.INT) || type.is(TypeGroup.LONG)) && amount.is(Trait.FRACTIONAL)) {
            return amount.withRange(amount.range().truncated()).without(Trait.FRACTIONAL);
        }
        return type != null && type.is(TypeGroup.FRACTION) ? amount.with(Trait.FRACTIONAL) : amount;
    }

    /** The unit of a name such as {@code ttlSeconds}, unless a conversion has given one or the value is a Duration. */
    private Amount withUnitOfName(Amount amount, String name, Value value) {
        double unit = Double.isNaN(amount.unit()) ? Units.statedBy(name) : Double.NaN;
        Role.Kind kind = Double.isNaN(unit) ? Role.Kind.OBJECT : resolver.kindOf(value);

        return (kind == Role.Kind.NUMBER || kind == Role.Kind.ANY) && !Term.LENGTH_FACTORY.starts(name)
                ? amount.withUnit(unit)
                : amount;
    }

    /** A file's zero does not count as "no expiry", so that no error comes or goes with one profile's value. */
    private Amount setting(Value given) {
        Range range = of(given).range();
        return !(given instanceof Value.Setting)
                ? Amount.CONFIGURED.withRange(range)
                : range.min() > 0 ? Amount.CONFIGURED.withRange(range).with(Trait.FROM_FILE) : Amount.CONFIGURED;
    }

    private Amount parameter(Value.Parameter parameter) {
        Variable variable = parameter.method().parameters().get(parameter.index());
        if (TypeGroup.INJECTED_SETTING.isOn(variable.modifiers())) {
            return setting(new ConfiguredVariables(resolver).of(parameter.method(), variable));
        }
        boolean configured =
                TypeGroup.BEAN_FACTORY.isOn(parameter.method().declaration().modifiers())
                        || Beans.holdsSettings(resolver.typeOf(parameter));
        return configured ? Amount.CONFIGURED : Amount.of(Range.UNKNOWN).with(Trait.OPEN);
    }

    private Amount choice(Value.Choice choice) {
        Optional<Boolean> truth = conditions.truth(choice.condition());
        if (truth.isPresent()) {
            return of(truth.get() ? choice.whenTrue() : choice.whenFalse());
        }
        if (Values.isNull(choice.whenTrue()) != Values.isNull(choice.whenFalse())) {
            // Null stands for "none", so the result is not known to be positive.
            Amount other = of(Values.isNull(choice.whenTrue()) ? choice.whenFalse() : choice.whenTrue());
            return other.withRange(other.range().or(Range.of(0)));
        }
        // A choice between constants is as fixed as they are, unless chance makes it.
        Amount amount = of(choice.whenTrue()).or(of(choice.whenFalse()));
        return amount.draws().isEmpty() && conditions.isChance(choice.condition())
                ? amount.with(Trait.COMPUTED)
                : amount;
    }

    private Amount stored(Value.Stored stored) {
        Amount amount = converted(of(stored.value()), stored.field().type());
        // A function, or a Ttl, draws each time that it is asked.
        boolean drawsLater = resolver.kindOf(stored) == Role.Kind.OBJECT
                && !stored.field().type().is(TypeGroup.EXPIRATION);
        if (!stored.shared() || drawsLater) {
            return amount;
        }
        // The clock was read long ago.
        return amount.is(Trait.CLOCK) && amount.draws().isEmpty()
                ? amount.with(Trait.COMPUTED)
                : amount.withDraws(Draw::shared);
    }

    private Amount member(Value.Member member) {
        Value behind = resolver.expand(member);
        if (behind != null) {
            return behind instanceof Value.Creation && resolver.typeOf(behind) instanceof SourceType
                    ? Amount.CONFIGURED
                    : of(behind);
        }
        Amount understood = library.of(member, member.place());
        return understood != null
                ? understood
                : Words.isConstantLike(member.name()) ? Amount.CONFIGURED : opaque(member.owner());
    }

    private Amount call(Value.Call call) {
        Value behind = resolver.expand(call);
        if (behind != null) {
            return of(behind).withDraws(draw -> draw.through(call.place()));
        }
        Method declared = resolver.callees().declared(call);
        if (declared != null && declared.owner().is(TypeDecl.Kind.ANNOTATION)) {
            List<Value> given = attributes.uses(declared).stream()
                    .map(Attributes.Use::value)
                    .toList();
            return (given.isEmpty() || !resolver.program().isComplete() ? Amount.COMPUTED : any(given))
                    .withAttribute(declared);
        }
        Amount understood = library.of(call, call.place());
        if (understood != null) {
            return understood;
        }
        List<Value> entries = tableEntries(call);
        if (entries.isEmpty()) {
            return unreadCall(call);
        }
        Value index = Values.bare(call.argument(0));
        return index instanceof Value.Constant || resolver.kindOf(call.argument(0)) == Role.Kind.TEXT
                ? any(entries)
                : any(entries).with(Trait.COMPUTED);
    }

    /** What a look-up in a constant array or {@code Map.of} may give. */
    private List<Value> tableEntries(Value.Call call) {
        if ((!call.name().equals(Value.Call.INDEXING) && call.meaningByName() != Meaning.LOOK_UP)
                || !(Values.bare(call.receiver()) instanceof Value.Member name && Words.isConstantLike(name.name()))) {
            return List.of();
        }
        Value table = resolver.core(name);
        List<Value> entries = new ArrayList<>(table instanceof Value.Items items ? items.items() : List.of());
        if (table instanceof Value.Call made && resolver.means(made, Meaning.MAP_OF)) {
            for (int i = 1; i < made.arguments().size(); i += 2) {
                entries.add(made.argument(i));
            }
            call.arguments().stream().skip(1).forEach(entries::add);
        }
        return entries;
    }

    /** A getter of configuration is fixed; anything else that cannot be read may vary. */
    private Amount unreadCall(Value.Call call) {
        boolean getter = call.name().startsWith("get") && call.arguments().isEmpty();
        boolean lookup = (resolver.means(call, Meaning.SETTING)
                        || resolver.means(call, Meaning.SETTING_OF)
                        || Term.SETTING_LOOK_UP.has(call.name()))
                && resolver.core(call.argument(0)) instanceof Value.Constant;
        Type receiver = resolver.receiverType(call);
        Amount owner = getter || lookup ? of(call.receiver()) : Amount.COMPUTED;
        boolean settings = Beans.holdsSettings(receiver) && (call.arguments().isEmpty() || lookup);
        if (settings
                || (lookup && resolver.means(call, Meaning.SETTING))
                || (owner.is(Trait.CONFIGURED)
                        && !owner.isUnforeseeable()
                        && (lookup || !isService(call.receiver())))) {
            return Amount.CONFIGURED;
        }
        return opaque(call);
    }

    /** A bean from a jar may draw inside its getter, unless it holds configuration. */
    private boolean isService(Value receiver) {
        Type type = resolver.typeOf(receiver);
        return resolver.core(receiver) instanceof Value.Setting
                && !type.is(TypeGroup.DURATION)
                && !Beans.holdsSettings(type);
    }

    /** For what cannot be read. It stays open if it comes from a parameter, since a caller may pass what can. */
    private Amount opaque(Value value) {
        Value root = resolver.core(value);
        while (root instanceof Value.Call || root instanceof Value.Member) {
            Value owner = root instanceof Value.Call call ? call.receiver() : ((Value.Member) root).owner();
            root = Values.bare(owner);
        }
        return root instanceof Value.Parameter && !Beans.isData(resolver.typeOf(root))
                ? Amount.COMPUTED.with(Trait.OPEN)
                : Amount.COMPUTED;
    }
}
