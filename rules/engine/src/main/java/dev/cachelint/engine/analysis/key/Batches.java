package dev.cachelint.engine.analysis.key;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a map or list of keys back to where its keys are made, through copies and streams. */
public final class Batches {
    private final Resolver resolver;
    private final Set<Value> seen = Values.identitySet();
    private final List<Value> holders = new ArrayList<>();
    private final List<Value> keys = new ArrayList<>();

    public Batches(Resolver resolver, Value collection) {
        this.resolver = resolver;
        follow(collection);
    }

    /** The collection, and each one that it took its keys from. */
    public List<Value> holders() {
        return holders;
    }

    /** The expressions that make its keys. */
    List<Value> keys() {
        return keys;
    }

    /** The collection of which a value is each key in turn: a loop's variable, or {@code entry.getKey()}. */
    static @Nullable Value iteratedBy(Value key) {
        Value item = key instanceof Value.Call call && call.meaningByName() == Meaning.ENTRY_KEY
                ? Values.bare(call.receiver())
                : key;
        return item instanceof Value.Element element ? element.source() : null;
    }

    private void follow(Value collection) {
        if (!seen.add(collection)) {
            return;
        }
        holders.add(collection);
        if (collection instanceof Value.Changed changed) {
            filledBy(changed.latest());
            follow(changed.original());
        } else if (collection instanceof Value.Named
                || collection instanceof Value.Choice
                || collection instanceof Value.Carried) {
            Values.parts(collection).forEach(this::follow);
        } else if (collection instanceof Value.Creation copy && copy.arguments().size() == 1) {
            if (resolver.means(copy, Meaning.SAME_KEYS)) {
                follow(copy.arguments().get(0));
            }
        } else if (collection instanceof Value.Call call) {
            madeBy(call);
        }
    }

    private void filledBy(Value change) {
        if (change instanceof Value.Call call) {
            Meaning meaning = call.meaningByName();
            if (meaning == Meaning.PUT || meaning == Meaning.ADD) {
                add(call.argument(0));
            }
            follow(call.receiver());
        }
    }

    private void madeBy(Value.Call call) {
        Value first = Values.bare(call.argument(0));
        switch (call.meaningByName()) {
            case STREAM, SAME_KEYS -> follow(call.receiver());
            case MAP -> mapped(call.receiver(), first);
            case COLLECT -> {
                if (first instanceof Value.Call collector && collector.meaningByName() == Meaning.TO_MAP) {
                    mapped(call.receiver(), Values.bare(collector.argument(0)));
                } else if (first instanceof Value.Call collector && collector.meaningByName() == Meaning.SAME_KEYS) {
                    follow(call.receiver());
                }
            }
            default -> {
                Value result = call.access() == Value.Access.IMPLICIT ? resolver.expand(call) : null;
                if (result != null) {
                    resolver.limits().step(() -> {
                        follow(result);
                        return holders;
                    });
                }
            }
        }
    }

    private void mapped(Value stream, Value function) {
        if (function instanceof Value.Closure lambda
                && !lambda.results().stream().allMatch(this::isGivenKey)) {
            lambda.results().forEach(this::add);
        } else if (function instanceof Value.Closure || resolver.means(function, Meaning.SAME_KEYS)) {
            follow(stream);
        }
    }

    /** {@code Map.Entry::getKey}, {@code key -> key} or {@code entry -> entry.getKey().getBytes()}. */
    private boolean isGivenKey(Value result) {
        Value key = unconverted(result);
        return key instanceof Value.Handed
                || key instanceof Value.Element
                || (key instanceof Value.Call call && call.meaningByName() == Meaning.ENTRY_KEY);
    }

    private void add(Value key) {
        Value source = iteratedBy(unconverted(key));
        if (source == null) {
            keys.add(key);
        } else {
            follow(source);
        }
    }

    private Value unconverted(Value key) {
        Value bare = Values.bare(key);
        return bare instanceof Value.Call && resolver.means(bare, Meaning.SAME)
                ? unconverted(resolver.library(bare).operand(0))
                : bare;
    }
}
