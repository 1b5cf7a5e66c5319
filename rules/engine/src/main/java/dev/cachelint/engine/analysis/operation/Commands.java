package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a call that matches a row into commands. */
final class Commands {

    private final Resolver resolver;

    Commands(Resolver resolver) {
        this.resolver = resolver;
    }

    private static final class Options {
        final Set<Value> seen = Values.identitySet();
        boolean onlyIfAbsent;

        @Nullable
        Lifetime lifetime;
    }

    List<Command> of(Row row, Value receiver, List<Value> arguments, Place place) {
        Options options = new Options();
        int ttl = row.lifetimeIndex();
        if (ttl >= 0) {
            int unit = row.indexOf(Role.UNIT);
            options.lifetime = new Lifetime(
                    arguments.get(ttl), row.roles().get(ttl), unit < 0 ? null : arguments.get(unit), place);
        }
        List<Value> given = IntStream.range(0, row.roles().size())
                .filter(i -> row.roles().get(i) == Role.OPTIONS)
                .mapToObj(arguments::get)
                .toList();
        given.forEach(option -> read(option, options, place));
        Effect effect = options.onlyIfAbsent ? Effect.SET_IF_ABSENT : row.effect();
        int stored = Math.max(row.indexOf(Role.VALUE), Math.max(row.indexOf(Role.WAIT), row.indexOf(Role.ENTRIES)));
        Value value = stored < 0 ? Value.UNKNOWN : arguments.get(stored);
        List<Command> commands = new ArrayList<>();
        for (Value key : keys(row, receiver, arguments, place)) {
            Value whole = row.prefix().isEmpty() ? key : join(new Value.Constant(row.prefix()), key, place);
            whole = row.suffix().isEmpty() ? whole : join(whole, new Value.Constant(row.suffix()), place);
            commands.add(new Command(
                    effect,
                    row,
                    whole,
                    value,
                    options.lifetime,
                    given,
                    place.scope().condition()));
        }
        return commands;
    }

    /** A wrapper's command, with the options that its caller passed. */
    Command withOptionsRead(Command bound, Place place) {
        if (bound.options().isEmpty()) {
            return bound;
        }
        Options options = new Options();
        options.lifetime = bound.row().lifetimeIndex() >= 0 ? bound.lifetime() : null;
        bound.options().forEach(option -> read(option, options, place));
        return new Command(
                options.onlyIfAbsent ? Effect.SET_IF_ABSENT : bound.effect(),
                bound.row(),
                bound.keyValue(),
                bound.value(),
                options.lifetime,
                bound.options(),
                bound.condition());
    }

    private static List<Value> keys(Row row, Value receiver, List<Value> arguments, Place place) {
        for (int i = 0; i < row.roles().size(); i++) {
            switch (row.roles().get(i)) {
                case KEY -> {
                    return List.of(arguments.get(i));
                }
                case KEYS -> {
                    return arguments.subList(i, arguments.size());
                }
                case FIELD -> {
                    return List.of(join(join(receiver, new Value.Constant(":"), place), arguments.get(i), place));
                }
                case ENTRIES -> {
                    int first = i;
                    return IntStream.range(i, arguments.size())
                            .filter(at -> (at - first) % 2 == 0)
                            .mapToObj(arguments::get)
                            .toList();
                }
                default -> {}
            }
        }
        Effect effect = row.effect();
        boolean keyless = effect.configures()
                || effect == Effect.BUILD
                || effect == Effect.BOUND
                || effect == Effect.MULTI
                || effect == Effect.EXEC;
        return List.of(keyless ? Value.NULL : receiver);
    }

    private static Value join(Value left, Value right, Place place) {
        return new Value.Arithmetic(Operator.PLUS, left, right, place);
    }

    /** Reads a chain such as {@code SetParams.setParams().nx().ex(30)}, last link first. */
    private void read(Value value, Options options, Place place) {
        Value behind = value instanceof Value.Changed changed ? changed.latest() : resolver.expand(value);
        if (!options.seen.add(value) || value instanceof Value.TypeName) {
            return;
        }
        if (behind != null) {
            read(behind, options, place);
        } else if (value instanceof Value.Choice choice) {
            read(choice.whenTrue(), options, place);
            read(choice.whenFalse(), options, place);
        } else if (value instanceof Value.Constant constant) {
            options.onlyIfAbsent |= Term.IF_ABSENT.has(Words.first(String.valueOf(constant.value())));
        } else if (value instanceof Value.Member member) {
            options.onlyIfAbsent |= resolver.means(member, Meaning.IF_ABSENT);
        } else if (value instanceof Value.Call call) {
            options.onlyIfAbsent |= resolver.means(call, Meaning.IF_ABSENT);
            if (options.lifetime == null) {
                options.lifetime = lifetime(call);
            }
            read(call.receiver(), options, place);
        } else if (!(value instanceof Value.Creation) && options.lifetime == null) {
            // Options that cannot be seen may hold a TTL.
            options.lifetime = new Lifetime(
                    value instanceof Value.Parameter ? value : new Value.Unknown(), Role.DURATION, null, place);
        }
    }

    private @Nullable Lifetime lifetime(Value.Call call) {
        Fact option = resolver.library(call).fact();
        if (option.meaning() != Meaning.TTL_OPTION && option.meaning() != Meaning.DEADLINE_OPTION) {
            return resolver.receiverType(call).is(TypeGroup.EXPIRATION)
                    ? new Lifetime(call, Role.DURATION, null, call.place())
                    : null;
        }
        Role role = option.meaning() == Meaning.TTL_OPTION
                ? option.unit() == 1 ? Role.MILLIS : Role.SECONDS
                : option.unit() == 1 ? Role.EPOCH_MILLIS : Role.EPOCH_SECONDS;
        Role.Kind kind = resolver.kindOf(call.argument(0));
        return new Lifetime(
                call.argument(0),
                kind == Role.Kind.DURATION ? Role.DURATION : kind == Role.Kind.INSTANT ? Role.INSTANT : role,
                null,
                call.place());
    }
}
