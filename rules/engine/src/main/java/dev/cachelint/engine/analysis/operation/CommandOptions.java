package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a command's options say: {@code setParams().nx().ex(30)}, an {@code Expiration}, {@code s -> s.keepTtl()}. */
final class CommandOptions {
    private final Resolver resolver;
    private final Command command;
    private final Place place;
    private final Set<Value> seen = Values.identitySet();
    private final Set<Meaning> said = EnumSet.noneOf(Meaning.class);
    private @Nullable Lifetime lifetime;

    CommandOptions(Resolver resolver, Command command, Place place) {
        this.resolver = resolver;
        this.command = command;
        this.place = place;
        Row row = command.row();
        lifetime = row.lifetimeIndex() >= 0 ? command.lifetime() : null;
        said.add(LibraryFacts.BUILT_IN.byName(row.names().get(0), row.roles().size()));
        command.options().forEach(this::read);
    }

    @Nullable
    Lifetime lifetime() {
        return lifetime;
    }

    Effect effect() {
        if (command.effect() != Effect.SET) {
            return command.effect();
        } else if (said.contains(Meaning.IF_ABSENT)) {
            return Effect.SET_IF_ABSENT;
        } else if (lifetime != null || !said.contains(Meaning.KEEPS_TTL)) {
            return Effect.SET;
        }
        // KEEPTTL still makes a missing key, with no TTL. With XX as well it can neither make one nor clear a TTL.
        return said.contains(Meaning.IF_PRESENT) ? Effect.NONE : Effect.EDIT;
    }

    /** Reads a chain last link first. */
    private void read(Value value) {
        if (!seen.add(value) || value instanceof Value.TypeName) {
            return;
        }
        Value behind = value instanceof Value.Changed changed ? changed.latest() : resolver.expand(value);
        if (behind != null) {
            read(behind);
        } else if (value instanceof Value.Choice choice) {
            readEither(choice);
        } else if (value instanceof Value.Constant constant) {
            said.add(
                    Term.IF_ABSENT.has(Words.first(String.valueOf(constant.value())))
                            ? Meaning.IF_ABSENT
                            : Meaning.NONE);
        } else if (value instanceof Value.Member member
                && !resolver.typeOf(member).is(TypeGroup.EXPIRATION)) {
            said.add(resolver.library(member).meaning());
        } else if (value instanceof Value.Call call) {
            readLink(call);
            read(call.receiver());
        } else if (value instanceof Value.Closure closure) {
            readSpec(closure);
        } else if (!(value instanceof Value.Creation)) {
            mayHoldTtl(value);
        }
    }

    /** {@code life == null ? persistent() : seconds(life)} may give a TTL. */
    private void readEither(Value.Choice choice) {
        Lifetime given = lifetime;
        read(choice.whenTrue());
        Lifetime first = lifetime;
        lifetime = given;
        read(choice.whenFalse());
        if (given == null && first != null) {
            lifetime = lifetime == null || lifetime.role() != first.role()
                    ? first
                    : new Lifetime(
                            new Value.Choice(choice.condition(), first.value(), lifetime.value()),
                            first.role(),
                            null,
                            place);
        }
    }

    private void readLink(Value.Call call) {
        Fact option = resolver.library(call).fact();
        said.add(option.meaning());
        if (lifetime != null || option.meaning() == Meaning.KEEPS_TTL) {
            return;
        }
        Value given = call.argument(0);
        if (option.meaning() == Meaning.NESTED_OPTION) {
            read(given);
        } else if (option.meaning() == Meaning.TTL_OPTION || option.meaning() == Meaning.DEADLINE_OPTION) {
            lifetime = new Lifetime(given, role(option, resolver.kindOf(given)), null, call.place());
        } else if (resolver.receiverType(call).is(TypeGroup.EXPIRATION)) {
            lifetime = new Lifetime(call, Role.DURATION, null, call.place());
        }
    }

    private static Role role(Fact option, Role.Kind given) {
        if (given == Role.Kind.INSTANT) {
            return Role.INSTANT;
        } else if (given == Role.Kind.DURATION || Double.isNaN(option.unit())) {
            return Role.DURATION;
        } else if (option.meaning() == Meaning.TTL_OPTION) {
            return option.unit() == 1 ? Role.MILLIS : Role.SECONDS;
        }
        return option.unit() == 1 ? Role.EPOCH_MILLIS : Role.EPOCH_SECONDS;
    }

    /** A lambda that is handed the options says what it calls on them. */
    private void readSpec(Value.Closure lambda) {
        List<? extends Value> uses = !lambda.results().isEmpty()
                ? lambda.results()
                : resolver.trace(place.method()).calls().stream()
                        .filter(call -> Values.contains(call, part -> isParameter(part, lambda)))
                        .toList();
        if (uses.isEmpty()) {
            mayHoldTtl(lambda);
        }
        for (Value use : uses) {
            Value link = resolver.core(use);
            for (; link instanceof Value.Call call; link = resolver.core(call.receiver())) {
                readLink(call);
            }
            if (!isParameter(link, lambda)) {
                mayHoldTtl(link);
            }
        }
    }

    private static boolean isParameter(Value value, Value.Closure lambda) {
        return value instanceof Value.Handed handed && handed.scope().equals(lambda.scope());
    }

    /** Options that cannot be seen may hold a TTL. */
    private void mayHoldTtl(Value unseen) {
        if (lifetime == null) {
            lifetime = new Lifetime(
                    unseen instanceof Value.Parameter ? unseen : new Value.Unknown(), Role.DURATION, null, place);
        }
    }
}
