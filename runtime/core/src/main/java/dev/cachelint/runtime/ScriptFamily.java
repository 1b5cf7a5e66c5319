package dev.cachelint.runtime;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A script over any number of keys, written out so that each key is a literal {@code KEYS[n]}. Some Cluster proxies
 * refuse a script that loops over its keys. Keep it in a constant.
 */
public final class ScriptFamily {
    private final Function<UnaryOperator<String>, String> body;
    private final ConcurrentMap<Integer, LuaScript> bySize = new ConcurrentHashMap<>();

    private ScriptFamily(Function<UnaryOperator<String>, String> body) {
        this.body = body;
    }

    /**
     * Makes a family.
     *
     * @param body is given a function that repeats a statement for each key, with the key's number in place of every
     *     at sign, and returns the whole script
     */
    public static ScriptFamily of(Function<UnaryOperator<String>, String> body) {
        return new ScriptFamily(body);
    }

    /** Returns the script for so many keys. Sizes are powers of two, so that Redis keeps only a few scripts. */
    public LuaScript forKeys(int count) {
        int size = count <= 1 ? 1 : Integer.highestOneBit(count - 1) * 2;
        return bySize.computeIfAbsent(size, unused -> LuaScript.of(body.apply(statement -> repeat(statement, size))));
    }

    private static String repeat(String statement, int size) {
        StringBuilder lua = new StringBuilder();
        for (int key = 1; key <= size; key++) {
            lua.append(("if #KEYS >= @ then " + statement + " end\n").replace("@", Integer.toString(key)));
        }
        return lua.toString();
    }
}
