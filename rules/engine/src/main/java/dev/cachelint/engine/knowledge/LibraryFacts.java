package dev.cachelint.engine.knowledge;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** The door to {@code types.facts} and {@code calls.facts}. */
public final class LibraryFacts {
    public static final LibraryFacts BUILT_IN = new LibraryFacts();

    private final Map<String, List<String>> groups = new LinkedHashMap<>();
    private final Map<String, List<String>> groupsOfName = new HashMap<>();
    private final Set<String> inAnyPackage = new HashSet<>();
    private final Map<String, List<Fact>> facts = new LinkedHashMap<>();

    private LibraryFacts() {
        for (String entry : DataFile.entries("types.facts")) {
            DataFile.addGroups(entry, groups);
        }
        for (Map.Entry<String, List<String>> group : groups.entrySet()) {
            for (String type : group.getValue()) {
                DataFile.add(groupsOfName, type, group.getKey());
                DataFile.add(groupsOfName, simpleName(type), group.getKey());
                if (type.startsWith("*.")) {
                    inAnyPackage.add(group.getKey());
                }
            }
        }
        for (String entry : DataFile.entries("calls.facts")) {
            for (Fact fact : Fact.parse(entry)) {
                DataFile.add(facts, fact.name(), fact);
            }
        }
    }

    static String simpleName(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    boolean isIn(String group, String type) {
        return groupsOfName.getOrDefault(type, List.of()).contains(group)
                || (inAnyPackage.contains(group)
                        && type.indexOf('.') > 0
                        && groupsOfName
                                .getOrDefault("*." + simpleName(type), List.of())
                                .contains(group));
    }

    /** Canonical names; {@code *.Name} stands for any package. */
    public List<String> members(String group) {
        return Objects.requireNonNull(groups.get(group), group);
    }

    public Set<String> groups() {
        return groups.keySet();
    }

    public List<Fact> all() {
        return facts.values().stream().flatMap(List::stream).toList();
    }

    /** The owners, the receiver's class and its supertypes, are asked for only where the name alone does not tell. */
    public Fact find(String name, int arity, Supplier<List<String>> owners) {
        for (Fact fact : facts.getOrDefault(name, List.of())) {
            if (fact.takes(arity)
                    && (fact.tags().contains("any")
                            || owners.get().stream().anyMatch(type -> isIn(fact.owner(), type)))) {
                return fact;
            }
        }
        return Fact.NONE;
    }

    /** For code that has only syntax to go by. */
    public Meaning byName(String name, int arity) {
        return find(name, arity, List::of).meaning();
    }

    public List<String> namesOf(Meaning meaning) {
        return all().stream()
                .filter(fact -> fact.meaning() == meaning)
                .map(Fact::name)
                .toList();
    }
}
