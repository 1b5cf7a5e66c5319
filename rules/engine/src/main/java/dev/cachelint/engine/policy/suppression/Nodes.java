package dev.cachelint.engine.policy.suppression;

import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Unit;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Lists every node of a model. Few files need it, so it reflects on the records and keeps up with new ones. */
final class Nodes {
    private Nodes() {}

    static List<Record> of(Unit unit) {
        List<Record> nodes = new ArrayList<>();
        Deque<Object> pending = new ArrayDeque<>(unit.types());
        while (!pending.isEmpty()) {
            Object next = pending.remove();
            if (next instanceof List<?> list) {
                pending.addAll(list);
            } else if (next instanceof Body body) {
                pending.add(body.block());
            } else if (next instanceof Record node && !(next instanceof Span)) {
                nodes.add(node);
                addParts(node, pending);
            }
        }
        return nodes;
    }

    private static void addParts(Record node, Deque<Object> pending) {
        for (RecordComponent component : node.getClass().getRecordComponents()) {
            try {
                Object part = component.getAccessor().invoke(node);
                if (part != null) {
                    pending.add(part);
                }
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("the model's records are public", e);
            }
        }
    }
}
