package dev.cachelint.engine.knowledge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads and writes rows. It runs for the whole catalogue at start-up, so it uses no regular expression. */
final class RowNotation {
    private static final String OWN_TTL = "own-ttl";
    private static final Map<String, Role> ROLES = new LinkedHashMap<>();
    private static final Map<String, Effect> EFFECTS = new LinkedHashMap<>();

    static {
        for (Role role : Role.values()) {
            ROLES.put(role.word(), role);
        }
        for (Effect effect : Effect.values()) {
            EFFECTS.put(effect.word(), effect);
        }
    }

    private RowNotation() {}

    static Row parse(String text) {
        int open = text.indexOf('(');
        int close = text.indexOf(')');
        int dot = text.lastIndexOf('.', open);
        String tail = text.substring(close + 1).strip();
        if (dot < 1 || close < open || !tail.startsWith("->")) {
            throw new IllegalArgumentException("expected package.Type.method(role, ...) -> effect");
        }
        String owner = text.substring(0, dot).strip();
        List<String> names = DataFile.pieces(text.substring(dot + 1, open), '|');
        if (names.isEmpty() || owner.contains(" ") || String.join("", names).contains(" ")) {
            throw new IllegalArgumentException("expected package.Type.method before the parenthesis");
        }
        List<Role> roles = new ArrayList<>();
        for (String word : DataFile.pieces(text.substring(open + 1, close), ',')) {
            roles.add(known(ROLES, word, "role"));
        }
        List<String> words = DataFile.pieces(tail.substring(2), ' ');
        Effect effect = known(EFFECTS, words.isEmpty() ? "" : words.get(0), "effect");
        String result = "";
        String prefix = "";
        String suffix = "";
        for (String word : words.subList(1, words.size())) {
            if (word.startsWith("prefix=")) {
                prefix = word.substring("prefix=".length());
            } else if (word.startsWith("suffix=")) {
                suffix = word.substring("suffix=".length());
            } else if (Character.isUpperCase(word.charAt(word.lastIndexOf('.', word.length() - 2) + 1))) {
                result = word;
            } else if (!word.equals(OWN_TTL)) {
                throw new IllegalArgumentException(
                        "unknown option '" + word + "'; the options are prefix=TEXT, suffix=TEXT and " + OWN_TTL);
            }
        }
        return checked(
                new Row(owner, names, List.copyOf(roles), effect, result, prefix, suffix, words.contains(OWN_TTL)));
    }

    private static Row checked(Row row) {
        List<Role> roles = row.roles();
        for (int i = 0; i < roles.size(); i++) {
            Role role = roles.get(i);
            if (role.takesTheRest() && role != Role.ENTRIES && i < roles.size() - 1) {
                throw new IllegalArgumentException("'" + role.word() + "' must be the last role");
            }
            if (role.isLifetime() && i != row.lifetimeIndex()) {
                throw new IllegalArgumentException("only one argument can be the TTL");
            }
        }
        if (roles.contains(Role.UNIT) && !roles.contains(Role.AMOUNT)) {
            throw new IllegalArgumentException("'unit' needs an 'amount' beside it");
        }
        if (row.effect() == Effect.EXPIRE
                && row.lifetimeIndex() < 0
                && !roles.contains(Role.OPTIONS)
                && !row.ownTtl()) {
            throw new IllegalArgumentException("'expire' needs a TTL, such as 'seconds', or the option " + OWN_TTL);
        }
        return row;
    }

    private static <T> T known(Map<String, T> table, String word, String what) {
        T found = table.get(word);
        if (found == null) {
            throw new IllegalArgumentException(
                    "unknown " + what + " '" + word + "'; the " + what + "s are " + String.join(", ", table.keySet()));
        }
        return found;
    }

    static String print(Row row) {
        return row.owner() + "." + String.join("|", row.names())
                + row.roles().stream().map(Role::word).collect(Collectors.joining(", ", "(", ") -> "))
                + row.effect().word()
                + (row.result().isEmpty() ? "" : " " + row.result())
                + (row.prefix().isEmpty() ? "" : " prefix=" + row.prefix())
                + (row.suffix().isEmpty() ? "" : " suffix=" + row.suffix())
                + (row.ownTtl() ? " " + OWN_TTL : "");
    }
}
