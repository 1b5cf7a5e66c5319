package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.CacheSpec;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a call that matches a row into commands. */
record Commands(Resolver resolver) {
    List<Command> of(Row row, Value receiver, List<Value> arguments, Place place) {
        Lifetime lifetime = lifetime(row, arguments, place);
        if ((lifetime == null && row.indexOf(Role.SPEC) >= 0)
                || new SlidingCaches(resolver).countsFromLastRead(row, receiver, place)) {
            return List.of();
        }
        List<Value> options = IntStream.range(0, row.roles().size())
                .filter(i -> row.roles().get(i) == Role.OPTIONS)
                .mapToObj(arguments::get)
                .toList();
        int stored = Math.max(row.indexOf(Role.VALUE), Math.max(row.indexOf(Role.WAIT), row.indexOf(Role.ENTRIES)));
        Value value = stored < 0 ? Value.UNKNOWN : arguments.get(stored);
        Value condition = place.scope().condition();
        Effect effect = row.effect().afterRead();
        List<Command> commands = new ArrayList<>();
        for (Value key : keys(row, receiver, arguments, place)) {
            Value whole = row.prefix().isEmpty() ? key : join(new Value.Constant(row.prefix()), key, place);
            whole = row.suffix().isEmpty() ? whole : join(whole, new Value.Constant(row.suffix()), place);
            if (effect != row.effect()) {
                commands.add(new Command(Effect.GET, row, whole, Value.UNKNOWN, null, List.of(), condition));
            }
            commands.add(withOptionsRead(new Command(effect, row, whole, value, lifetime, options, condition), place));
        }
        return commands;
    }

    /** The command as its options make it. A wrapper's is read again, with those that its caller passed. */
    Command withOptionsRead(Command command, Place place) {
        if (command.options().isEmpty()) {
            return command;
        }
        CommandOptions options = new CommandOptions(resolver, command, place);
        return new Command(
                options.effect(),
                command.row(),
                command.keyValue(),
                command.value(),
                options.lifetime(),
                command.options(),
                command.condition());
    }

    private @Nullable Lifetime lifetime(Row row, List<Value> arguments, Place place) {
        int spec = row.indexOf(Role.SPEC);
        if (spec >= 0) {
            Long millis = resolver.core(arguments.get(spec)) instanceof Value.Constant text
                    ? CacheSpec.millisAfterWrite(String.valueOf(text.value()))
                    : null;
            return millis == null ? null : new Lifetime(new Value.Constant(millis), Role.MILLIS, null, place);
        }
        int ttl = row.lifetimeIndex();
        int unit = row.indexOf(Role.UNIT);
        return ttl < 0
                ? null
                : new Lifetime(arguments.get(ttl), row.roles().get(ttl), unit < 0 ? null : arguments.get(unit), place);
    }

    private static List<Value> keys(Row row, Value receiver, List<Value> arguments, Place place) {
        int keys = row.indexOf(Role.KEYS);
        if (keys >= 0) {
            return arguments.subList(keys, arguments.size());
        }
        int entries = row.indexOf(Role.ENTRIES);
        if (entries >= 0) {
            return IntStream.range(entries, entries == row.roles().size() - 1 ? arguments.size() : entries + 1)
                    .filter(at -> (at - entries) % 2 == 0)
                    .mapToObj(arguments::get)
                    .toList();
        }
        Effect effect = row.effect();
        boolean keyless = effect.configures()
                || effect == Effect.BUILD
                || effect == Effect.BOUND
                || effect == Effect.KEYS
                || effect == Effect.SCAN
                || effect == Effect.MULTI
                || effect == Effect.EXEC;
        int key = row.indexOf(Role.KEY);
        Value holder = key >= 0 ? arguments.get(key) : keyless ? Value.NULL : receiver;
        // A field with a TTL of its own counts as a key, so its expiry is never taken for the hash's.
        int field = Math.max(row.indexOf(Role.FIELD), row.indexOf(Role.FIELDS));
        return List.of(
                field < 0 ? holder : join(join(holder, new Value.Constant(":"), place), arguments.get(field), place));
    }

    private static Value join(Value left, Value right, Place place) {
        return new Value.Arithmetic(Operator.PLUS, left, right, place);
    }
}
