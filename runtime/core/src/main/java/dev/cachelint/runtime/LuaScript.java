package dev.cachelint.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A Lua script for {@link RedisPort#eval}. Keep it in a constant: making one computes a digest. */
public final class LuaScript {
    private final String source;
    private final String sha1;

    private LuaScript(String source) {
        this.source = source;
        try {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8));
            this.sha1 = String.format("%040x", new BigInteger(1, digest));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Redis names scripts by SHA-1, which this JVM lacks", e);
        }
    }

    /**
     * Makes a script.
     *
     * @param body Lua with no {@code #!} line, which returns a string, an integer, nil, or a flat array of strings,
     *     integers and {@code false}
     */
    public static LuaScript of(String body) {
        // Some clients must be told the reply's type beforehand, so every reply is made an array.
        return new LuaScript("local reply = (function() " + body + "\nend)()\n"
                + "if type(reply) == 'table' then return reply end\n"
                + "return {reply or false}");
    }

    /** Returns the text to send with {@code EVAL}. Its reply is always an array. */
    public String source() {
        return source;
    }

    /** Returns the digest to send with {@code EVALSHA}, in hexadecimal. */
    public String sha1() {
        return sha1;
    }
}
