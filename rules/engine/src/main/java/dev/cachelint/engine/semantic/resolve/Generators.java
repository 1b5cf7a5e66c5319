package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Set;

/** Calls that make up a new value, known by their names. */
public final class Generators {
    private static final Set<String> WORDS = Set.of("uuid", "random", "snowflake", "nanoid", "ulid", "guid");
    private static final Set<String> MAKING = Set.of("generate", "gen", "create", "next", "new");
    private static final Set<String> MADE = Set.of(
            "id",
            "code",
            "token",
            "nonce",
            "secret",
            "ticket",
            "int",
            "long",
            "double",
            "otp",
            "captcha",
            "salt",
            "password",
            "state");

    private Generators() {}

    /** A random value, or a new code or id. */
    public static boolean generates(Value.Call call) {
        List<String> words = Words.of(call.name());
        if (words.isEmpty()) {
            return false;
        }
        // An accessor such as user.getUuid() or dto.setUuid(x) passes on an old one.

        boolean accessor = words.get(0).equals("set")
                || (call.looksLikeInstanceCall()
                        && !MAKING.contains(words.get(0))
                        && (words.get(0).equals("get") || !call.arguments().isEmpty()));
        return (!accessor
                        && !words.contains("by")
                        && !words.contains("key")
                        && words.stream().anyMatch(WORDS::contains))
                || (MAKING.contains(words.get(0)) && MADE.contains(words.get(words.size() - 1)))
                || Values.nameOf(call.receiver()).startsWith("Random");
    }

    static boolean isFreshEachTime(Value.Call call) {
        return generates(call)
                || Set.of("next", "poll", "pop", "take", "currentTimeMillis", "nanoTime")
                        .contains(call.name());
    }
}
