package dev.cachelint.errorprone.symbols;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;

/** Judges whether a class with no source can be taken to hand its TTL to Redis unchanged. */
final class WrapperBytecode {
    /** A class that leads to more than these is a framework. */
    private static final int MOST_CLASSES = 64;

    private static final Pattern CLIENT = Pattern.compile("(?i)redis|jedis|lettuce|valkey");

    /** Whatever jitter can be made of: a generator, the runtime library, a key's hash or a clock. */
    private static final Pattern SPREADS = Pattern.compile("Random(Utils?|Generator)?\\.|Math\\.random$|(?i:jitter)"
            + "|^dev/cachelint/runtime/|\\.hash(Code)?$|/System\\.(currentTimeMillis|nanoTime)$");

    private WrapperBytecode() {}

    /** Reads the class with its supertypes, callbacks and helpers: all that it reaches in its maker's packages. */
    static boolean isPlain(Classpath classpath, String binaryName) throws IOException {
        String start = binaryName.replace('.', '/');
        String maker = makerOf(start);
        Set<String> seen = new HashSet<>(Set.of(start));
        Deque<String> waiting = new ArrayDeque<>(seen);
        boolean reachesClient = false;
        while (!waiting.isEmpty()) {
            Optional<JavaFileObject> file = classpath.classFile(waiting.remove());
            if (file.isEmpty() || seen.size() > MOST_CLASSES) {
                return false;
            }
            ConstantPool pool = ConstantPool.of(file.get());
            if (pool.members().stream().anyMatch(SPREADS.asPredicate())) {
                return false;
            }
            for (String type : pool.classes()) {
                if (!makerOf(type).equals(maker)) {
                    reachesClient |=
                            !type.startsWith("[") && CLIENT.matcher(type).find();
                } else if (seen.add(type)) {
                    waiting.add(type);
                }
            }
        }
        return reachesClient;
    }

    /** {@code com/acme} for {@code com/acme/cache/RedisUtil}, and {@code shop} for {@code shop/store/RedisUtil}. */
    private static String makerOf(String type) {
        String[] parts = type.split("/", 3);
        if (parts.length == 1) {
            return type.startsWith("[") ? type : "";
        }
        boolean isDomain = parts[0].length() <= 3 && parts.length == 3;
        return isDomain ? parts[0] + "/" + parts[1] : parts[0];
    }
}
