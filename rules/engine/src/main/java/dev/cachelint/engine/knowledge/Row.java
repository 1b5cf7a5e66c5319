package dev.cachelint.engine.knowledge;

import java.util.List;

/**
 * One method of a client or wrapper, such as {@code com.acme.RedisUtil.put(key, value, seconds) -> set}.
 *
 * @param owner a class, or in the built-in catalogue a group of classes
 * @param names alternatives; {@code new} is the constructor and {@code *} is any other method
 * @param result the client type that it returns or hands to its callback, or empty
 * @param prefix what it puts before the key
 * @param suffix what it puts after the key
 * @param ownTtl whether it sets a TTL that the caller does not choose, or changes the one given
 */
public record Row(
        String owner,
        List<String> names,
        List<Role> roles,
        Effect effect,
        String result,
        String prefix,
        String suffix,
        boolean ownTtl) {
    /** Reads one row, or throws an {@link IllegalArgumentException} that tells the user what is wrong with it. */
    public static Row parse(String text) {
        return RowNotation.parse(text);
    }

    /** The position of the first argument in this role, or -1. */
    public int indexOf(Role role) {
        return roles.indexOf(role);
    }

    /** The position of the TTL, or -1. */
    public int lifetimeIndex() {
        for (int i = 0; i < roles.size(); i++) {
            if (roles.get(i).isLifetime()) {
                return i;
            }
        }
        return -1;
    }

    /** Whether one argument may hold many keys. */
    public boolean takesBatch() {
        return roles.contains(Role.KEYS) || roles.contains(Role.FIELDS) || roles.contains(Role.ENTRIES);
    }

    public boolean takes(int arguments) {
        Role last = roles.isEmpty() ? Role.OTHER : roles.get(roles.size() - 1);
        return last.takesTheRest()
                ? arguments >= roles.size() - (last == Role.REST || last == Role.MEMBERS ? 1 : 0)
                : arguments == roles.size();
    }

    @Override
    public String toString() {
        return RowNotation.print(this);
    }
}
