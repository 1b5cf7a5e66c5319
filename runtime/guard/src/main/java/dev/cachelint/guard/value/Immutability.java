package dev.cachelint.guard.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether nobody can change a decoded value, so that callers may share it. In doubt, it can be changed. */
final class Immutability {
    // Bounds the walk, and so ends it on a cycle.
    private static final int MOST_OBJECTS = 10_000;

    private static final Set<Class<?>> LEAVES = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            URI.class,
            Locale.class,
            Currency.class);

    private static final Set<Class<?>> FIXED_COLLECTIONS = Stream.of(
                    List.of(), List.of(1), Set.of(), Set.of(1), Map.of(), Map.of(1, 1))
            .map(Object::getClass)
            .collect(Collectors.toUnmodifiableSet());

    /** A class's fields that hold objects; empty if some field can be assigned, or cannot be read. */
    private static final ClassValue<Optional<List<Field>>> FINAL_FIELDS = new ClassValue<>() {
        @Override
        protected Optional<List<Field>> computeValue(Class<?> type) {
            if (isLeaf(type)) {
                return Optional.of(List.of());
            }
            List<Field> fields = new ArrayList<>();
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers())) {
                        continue;
                    }
                    if (!Modifier.isFinal(field.getModifiers()) || !field.trySetAccessible()) {
                        return Optional.empty();
                    }
                    if (!field.getType().isPrimitive()) {
                        fields.add(field);
                    }
                }
            }
            return type.isArray() ? Optional.empty() : Optional.of(fields);
        }
    };

    private Immutability() {}

    static boolean holds(Object value) {
        List<@Nullable Object> reached = new ArrayList<>();
        reached.add(value);
        for (int i = 0; i < reached.size(); i++) {
            Object next = reached.get(i);
            if (next != null && (!addParts(next, reached) || reached.size() > MOST_OBJECTS)) {
                return false;
            }
        }
        return true;
    }

    /** Returns false if the object itself can be changed. */
    private static boolean addParts(Object object, List<@Nullable Object> parts) {
        if (object instanceof Optional<?> optional) {
            optional.ifPresent(parts::add);
            return true;
        }
        if (FIXED_COLLECTIONS.contains(object.getClass())) {
            if (object instanceof Map<?, ?> map) {
                parts.addAll(map.keySet());
                parts.addAll(map.values());
            } else {
                parts.addAll((Collection<?>) object);
            }
            return true;
        }
        Optional<List<Field>> fields = FINAL_FIELDS.get(object.getClass());
        try {
            for (Field field : fields.orElse(List.of())) {
                parts.add(field.get(object));
            }
        } catch (IllegalAccessException e) {
            return false;
        }
        return fields.isPresent();
    }

    private static boolean isLeaf(Class<?> type) {
        return LEAVES.contains(type)
                || Enum.class.isAssignableFrom(type)
                || (type.getPackageName().equals(Instant.class.getPackageName())
                        && !Throwable.class.isAssignableFrom(type));
    }
}
