package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers values so that those written alike get one number. */
final class Fingerprints {
    private final Memo<Value, Integer> known;
    private final Memo<List<Object>, Integer> shapes;
    private int count;

    Fingerprints(Revisions revisions) {
        known = revisions.byIdentity(this::number, null);
        shapes = revisions.memo(shape -> count++);
    }

    int of(Value written) {
        return known.of(Values.bare(written));
    }

    private int number(Value value) {
        List<Object> shape = shape(value);
        return shape == null ? count++ : shapes.of(shape);
    }

    /** Null for a value that equals only itself. */
    private @Nullable List<Object> shape(Value value) {
        if (value instanceof Value.Constant constant) {
            return List.of(
                    constant.value() instanceof Number number ? (Object) number.doubleValue() : "=" + constant.value());
        }
        if (value instanceof Value.Parameter
                || value instanceof Value.Self
                || value instanceof Value.TypeName
                || value instanceof Value.ClassObject) {
            return List.of(value);
        }
        if (value instanceof Value.Member member) return with(value, "." + member.name());
        if (value instanceof Value.Setting setting) return List.of("setting", setting.name());
        if (value instanceof Value.Call call)
            return Generators.isFreshEachTime(call) ? List.of(call.place()) : with(value, call.name());
        if (value instanceof Value.Creation creation)
            return with(
                    value,
                    creation.arguments().isEmpty()
                            ? creation.place()
                            : creation.type().name());
        if (value instanceof Value.Arithmetic sum) return with(value, sum.operator());
        if (value instanceof Value.Choice) return with(value, "?");
        if (value instanceof Value.Items) return with(value, "{}");
        if (value instanceof Value.Element element) return with(value, element.loop() == null ? "[]" : element.loop());
        if (value instanceof Value.Handed handed) return List.of(handed.scope(), handed.index());
        return null;
    }

    private List<Object> with(Value value, Object head) {
        List<Object> shape = new ArrayList<>(List.of(head));
        for (Value part : Values.parts(value)) {
            shape.add(of(part));
        }
        return shape;
    }
}
