package dev.cachelint.engine.semantic.program;

import java.util.Set;

/** The simple names of some classes and their heirs, and those of the fields and methods that may give an object of one. */
public record Holders(Set<String> types, Set<String> members) {
    /** Whether it is one of the classes, or has one as a type argument. */
    public boolean covers(Type type) {
        return types.contains(type.simpleName())
                || (type instanceof ForeignType generic
                        && generic.arguments().stream().anyMatch(this::covers));
    }

    public boolean isGivenBy(String member) {
        return members.contains(member);
    }
}
