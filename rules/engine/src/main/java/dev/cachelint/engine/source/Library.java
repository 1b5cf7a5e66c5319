package dev.cachelint.engine.source;

import java.util.List;
import java.util.Optional;

/** Classes known only as bytecode, by canonical name. A front end with no classpath uses {@link #NONE}. */
public interface Library {
    Library NONE = new Library() {};

    default boolean contains(String type) {
        return false;
    }

    /** The direct ones. */
    default List<String> supertypes(String type) {
        return List.of();
    }

    /** The erased type of a field that the type declares or inherits. */
    default Optional<String> fieldType(String type, String field) {
        return Optional.empty();
    }

    /** A compile-time constant that the type declares or inherits, boxed as a literal is. */
    default Optional<Object> constant(String type, String field) {
        return Optional.empty();
    }

    /** The erased return type, where all methods of this name and arity agree on it. */
    default Optional<String> returnType(String type, String method, int arity) {
        return Optional.empty();
    }

    /**
     * Whether a class with {@code Redis} in its name may be taken for a plain wrapper. False when that guess could be
     * wrong in a way that the front end can see.
     */
    default boolean mayBePlainWrapper(String type) {
        return true;
    }
}
