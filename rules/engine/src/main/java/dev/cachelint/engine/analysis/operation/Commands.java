package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a call that matches a row into commands. */
final class Commands {
    private static final int MAX_OPTIONS = 32;
    private static final Map<String, Role> OPTION_LIFETIMES =
            Map.of("ex", Role.SECONDS, "px", Role.MILLIS, "exAt", Role.EPOCH_SECONDS, "pxAt", Role.EPOCH_MILLIS);

    private final Resolver resolver;

    Commands(Resolver resolver) {
        this.resolver = resolver;
    }

    private static final class Options {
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
        given.forEach(option -> read(option, options, place, 0));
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
                    place.scope().guards()));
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
        bound.options().forEach(option -> read(option, options, place, 0));
        return new Command(
                options.onlyIfAbsent ? Effect.SET_IF_ABSENT : bound.effect(),
                bound.row(),
                bound.keyValue(),
                bound.value(),
                options.lifetime,
                bound.options(),
                bound.guards());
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
    private void read(Value value, Options options, Place place, int depth) {
        Value behind = value instanceof Value.Changed changed ? changed.latest() : resolver.expand(value);
        if (depth > MAX_OPTIONS || value instanceof Value.TypeName) {
            return;
        }
        if (behind != null) {
            read(behind, options, place, depth + 1);
        } else if (value instanceof Value.Choice choice) {
            read(choice.whenTrue(), options, place, depth + MAX_OPTIONS / 4);
            read(choice.whenFalse(), options, place, depth + MAX_OPTIONS / 4);
        } else if (value instanceof Value.Constant constant) {
            options.onlyIfAbsent |= "NX".equalsIgnoreCase(String.valueOf(constant.value()));
        } else if (value instanceof Value.Member member) {
            options.onlyIfAbsent |= member.name().equals("SET_IF_ABSENT");
        } else if (value instanceof Value.Call call) {
            options.onlyIfAbsent |= call.name().equals("nx") || call.name().equals("ifAbsent");
            if (options.lifetime == null) {
                options.lifetime = lifetime(call);
            }
            read(call.receiver(), options, place, depth + 1);
        } else if (!(value instanceof Value.Creation) && options.lifetime == null) {
            // Options that cannot be seen may hold a TTL.
            options.lifetime = new Lifetime(
                    value instanceof Value.Parameter ? value : new Value.Unknown(), Role.DURATION, null, place);
        }
    }

    private @Nullable Lifetime lifetime(Value.Call call) {
        Role role = call.arguments().size() == 1 ? OPTION_LIFETIMES.get(call.name()) : null;
        if (role == null) {
            return resolver.receiverType(call).isForeign("Expiration")
                    ? new Lifetime(call, Role.DURATION, null, call.place())
                    : null;
        }
        Role.Kind kind = resolver.kindOf(call.argument(0));
        return new Lifetime(
                call.argument(0),
                kind == Role.Kind.DURATION ? Role.DURATION : kind == Role.Kind.INSTANT ? Role.INSTANT : role,
                null,
                call.place());
    }
}
