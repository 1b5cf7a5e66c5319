package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables in scope. Changes are logged, so that a branch costs what it changes and not what is in scope. */
final class Variables {
    static final class Slot {
        final String name;
        final TypeRef written;
        final @Nullable Type type;
        Value value;

        private Slot(String name, TypeRef written, @Nullable Type type, Value value) {
            this.name = name;
            this.written = written;
            this.type = type;
            this.value = value;
        }
    }

    private record Change(Slot slot, Value before) {}

    private record Declaration(String name, @Nullable Slot hidden) {}

    private final Map<String, Slot> locals = new HashMap<>();
    private final Map<String, Slot> fields = new HashMap<>();
    private final List<Declaration> declarations = new ArrayList<>();
    private final List<Change> log = new ArrayList<>();

    void declare(String name, TypeRef written, @Nullable Type type, Value value) {
        declarations.add(new Declaration(name, locals.put(name, new Slot(name, written, type, value))));
    }

    @Nullable
    Slot local(String name) {
        return locals.get(name);
    }

    /** A field that this method has assigned. */
    @Nullable
    Slot field(String name) {
        return fields.get(name);
    }

    Slot field(String name, Value before) {
        return fields.computeIfAbsent(name, absent -> new Slot(name, TypeRef.INFERRED, null, before));
    }

    void set(Slot slot, Value value) {
        log.add(new Change(slot, slot.value));
        slot.value = value;
    }

    int openBlock() {
        return declarations.size();
    }

    void closeBlock(int mark) {
        while (declarations.size() > mark) {
            Declaration last = declarations.remove(declarations.size() - 1);
            if (last.hidden == null) {
                locals.remove(last.name);
            } else {
                locals.put(last.name, last.hidden);
            }
        }
    }

    int openBranch() {
        return log.size();
    }

    /** Takes back the changes since the mark, and gives the values that they led to. */
    Map<Slot, Value> undo(int mark) {
        Map<Slot, Value> reached = new LinkedHashMap<>();
        while (log.size() > mark) {
            Change last = log.remove(log.size() - 1);
            reached.putIfAbsent(last.slot, last.slot.value);
            last.slot.value = last.before;
        }
        return reached;
    }

    void apply(Map<Slot, Value> changes) {
        changes.forEach(this::set);
    }

    void merge(Value condition, Map<Slot, Value> whenTrue, Map<Slot, Value> whenFalse) {
        Set<Slot> changed = new LinkedHashSet<>(whenTrue.keySet());
        changed.addAll(whenFalse.keySet());
        for (Slot slot : changed) {
            Value one = whenTrue.getOrDefault(slot, slot.value);
            Value other = whenFalse.getOrDefault(slot, slot.value);
            Value choice = new Value.Choice(condition, one, other);
            set(slot, Values.same(original(one), original(other)) ? new Value.Changed(original(one), choice) : choice);
        }
    }

    static Value original(Value value) {
        return value instanceof Value.Changed changed ? changed.original() : value;
    }
}
