package dev.cachelint.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The words at the start of a key, without the id that follows them.
 *
 * @param lineage from the empty prefix to this one
 */
record KeyPrefix(List<String> lineage) {
    /** What RedisTemplate's default serializer puts before a string, apart from two bytes of length. */
    private static final byte[] SERIALIZED_STRING = {(byte) 0xAC, (byte) 0xED, 0, 5, 't'};

    private static final int MAX_BYTES = 200;

    /** Such as "product:", "users::", "v2:", "oauth2_token:" or "i18n:". */
    private static final Pattern PART = Pattern.compile("(?:v\\d++|[^\\d:]++(?:\\d|\\d\\d(?=[^\\d:]))?[^\\d:]*+):++");

    /** Such as "login_user_" or, before a plain number, "product". */
    private static final Pattern OTHER_STYLE = Pattern.compile("[^\\d:]*[^\\d:_./|#-][_./|#-]|[^\\d:]{2,}+(?=\\d++$)");

    static KeyPrefix of(byte[] key, int depth) {
        int header = SERIALIZED_STRING.length;
        int start = key.length >= header + 2 && Arrays.equals(key, 0, header, SERIALIZED_STRING, 0, header)
                ? header + 2
                : 0;
        String name = new String(key, start, Math.min(key.length - start, MAX_BYTES), UTF_8);
        List<String> prefixes = new ArrayList<>(List.of(""));
        Matcher part = PART.matcher(name);
        while (prefixes.size() <= depth && part.lookingAt()) {
            prefixes.add(name.substring(0, part.end()));
            part.region(part.end(), name.length());
        }
        if (prefixes.size() == 1 && part.usePattern(OTHER_STYLE).lookingAt()) {
            prefixes.add(part.group());
        }
        return new KeyPrefix(prefixes);
    }

    String text() {
        return lineage.get(parts());
    }

    int parts() {
        return lineage.size() - 1;
    }

    /** Without the last part. */
    KeyPrefix shorter() {
        return new KeyPrefix(lineage.subList(0, parts()));
    }
}
