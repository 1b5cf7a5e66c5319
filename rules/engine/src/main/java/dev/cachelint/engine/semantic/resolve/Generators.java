package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Words;
import java.util.List;

/** Calls that make up a new value, known by their names. */
public final class Generators {
    private Generators() {}

    /** A random value, or a new code or id: {@code UUID.randomUUID()}, {@code codes.nextToken()}. */
    public static boolean generates(Value.Call call) {
        List<String> words = Words.of(call.name());
        String verb = Words.first(call.name());
        String receiver = Values.nameOf(call.receiver());
        // user.getUuid() and dto.setUuid(x) pass on an old one.
        boolean accessor = verb.equals("set")
                || (call.looksLikeInstanceCall()
                        && !Term.MAKING.has(verb)
                        && (verb.equals("get") || !call.arguments().isEmpty()));
        return (!accessor && Term.RANDOM.isIn(call.name()) && !words.contains("by") && !words.contains("key"))
                || (Term.MAKING.has(verb) && Term.MADE.ends(call.name()))
                || (Words.isTypeLike(receiver) && Term.RANDOM.starts(receiver) && !verb.equals("from"));
    }

    /** Two such calls give two values, though they are written alike. Two readings of the date are taken for one. */
    static boolean isFreshEachTime(Value.Call call) {
        return generates(call)
                || Term.STEPPING.has(call.name())
                || call.meaningByName() == Meaning.TAKE
                || (call.meaningByName() == Meaning.CLOCK && !Term.NOW.has(call.name()));
    }
}
