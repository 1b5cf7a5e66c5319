package dev.cachelint.engine.knowledge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The built-in rows and a project's own. */
public final class Catalogue {
    /** The group whose rows stand for any class with {@code Redis} in its name and no source. */
    public static final String SOURCELESS = "Sourceless";

    /** The group of clients whose commands all run inside {@code MULTI}. */
    public static final String TRANSACTION = "Transaction";

    /** The group of in-process caches whose TTL counts from the last read. */
    public static final String SLIDING = "Sliding";

    /** The endings of the twins that a "+" after a class stands for. Methods have only the first. */
    public static final List<String> TWINS = List.of("Async", "Reactive", "Rx");

    private static final Catalogue BUILT_IN = read();

    private final Map<String, List<String>> groups;
    private final List<Row> rows;
    private final Map<String, List<String>> groupsOfType = new HashMap<>();
    private final Map<String, List<Row>> rowsByName = new HashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final Set<String> simpleNames = new HashSet<>();

    private Catalogue(Map<String, List<String>> groups, List<Row> own, List<Row> builtIn) {
        this.groups = groups;
        this.rows = new ArrayList<>(own);
        rows.addAll(builtIn);
        for (Map.Entry<String, List<String>> group : groups.entrySet()) {
            for (String type : group.getValue()) {
                DataFile.add(groupsOfType, type, group.getKey());
            }
        }
        for (Row row : own) {
            if (declared.add(row.owner())) {
                DataFile.add(groupsOfType, row.owner(), row.owner());
            }
        }
        for (String type : groupsOfType.keySet()) {
            simpleNames.add(type.substring(type.lastIndexOf('.') + 1));
        }
        for (Row row : rows) {
            for (String name : row.names()) {
                DataFile.add(rowsByName, name, row);
            }
        }
    }

    private static Catalogue read() {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        List<Row> rows = new ArrayList<>();
        for (String file : List.of(
                "spring",
                "jedis",
                "lettuce",
                "quarkus",
                "commands",
                "redisson",
                "keyspace",
                "local",
                "runtime",
                "sourceless")) {
            for (String entry : DataFile.entries(file + ".rows")) {
                if (entry.startsWith("group ")) {
                    DataFile.addGroups(entry, groups);
                } else {
                    rows.add(Row.parse(withTwins(entry)));
                }
            }
        }
        return new Catalogue(groups, List.of(), rows);
    }

    /** {@code Bucket.get|set+(...)} is short for {@code Bucket.get|set|getAsync|setAsync(...)}. */
    private static String withTwins(String row) {
        int mark = row.indexOf("+(");
        if (mark < 0) {
            return row;
        }
        String names = row.substring(row.indexOf('.') + 1, mark);
        String ending = TWINS.get(0);
        return row.substring(0, mark) + "|" + names.replace("|", ending + "|") + ending + row.substring(mark + 1);
    }

    /** Whether a class is named as the wrappers of {@link #SOURCELESS} are. */
    public static boolean isNamedLikeWrapper(String simpleName) {
        return simpleName.contains("Redis") || simpleName.contains("Jedis");
    }

    public static Catalogue with(List<Row> own) {
        return own.isEmpty() ? BUILT_IN : new Catalogue(BUILT_IN.groups, own, BUILT_IN.rows);
    }

    public List<Row> rows() {
        return Collections.unmodifiableList(rows);
    }

    /** The rows for a method name, a project's own first. */
    public List<Row> rowsNamed(String method) {
        return rowsByName.getOrDefault(method, List.of());
    }

    public Set<String> methodNames() {
        return Collections.unmodifiableSet(rowsByName.keySet());
    }

    /** The classes of a group; a class stands for itself. */
    public List<String> members(String group) {
        return groups.getOrDefault(group, List.of(group));
    }

    /** The owners whose rows apply to a class. */
    public List<String> groupsOf(String type) {
        return groupsOfType.getOrDefault(type, List.of());
    }

    public Set<String> types() {
        return Collections.unmodifiableSet(groupsOfType.keySet());
    }

    public boolean hasSimpleName(String name) {
        return simpleNames.contains(name);
    }

    /** Whether the project gave rows for the class. */
    public boolean declares(String type) {
        return declared.contains(type);
    }

    /** Whether a class lies in a client's own packages, and so is no wrapper. */
    public boolean isOfClientLibrary(String type) {
        int second = type.indexOf('.', type.indexOf('.') + 1);
        return second > 0 && BUILT_IN.types().stream().anyMatch(client -> client.regionMatches(0, type, 0, second + 1));
    }
}
