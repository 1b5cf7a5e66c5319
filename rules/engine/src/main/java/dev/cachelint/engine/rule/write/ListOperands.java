package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a write that adds to a list or a set is given, as Java's choice among the client's overloads reads it. */
record ListOperands(FixContext context, Client client, List<Expr> written, List<Value> values, Rewrite rewrite) {
    /** Each way to pass the operands on that is known to mean the same, by its name in a dialect. */
    void addTo(Map<String, Supplier<String>> parts) {
        Supplier<String> all = () -> written.stream().map(rewrite::quote).collect(Collectors.joining(", "));
        Supplier<String> spread = () -> rewrite.type("java.util.Arrays") + ".asList(" + all.get() + ")";
        Supplier<String> single = () -> rewrite.type("java.util.Collections") + ".singletonList(" + all.get() + ")";
        parts.put("one", single);
        if (written.isEmpty()) {
            return;
        }
        Type type = context.resolver().typeOf(values.get(0));
        boolean text = written.size() == 1 && WindowedWrite.isText(values.get(0), context);
        // Arrays.asList reads its arguments as the client's own varargs did.
        parts.put("members", text ? single : spread);
        if (text) {
            parts.put("sole", all);
        }
        if (written.size() > 1
                || text
                || type.name().endsWith("[]")
                || (Values.bare(values.get(0)) instanceof Value.Call made && Term.ARRAY_MAKING.has(made.name()))) {
            parts.put("all", spread);
        } else if (type.is(TypeGroup.COLLECTION) || Values.bare(values.get(0)) instanceof Value.Call) {
            Optional<Boolean> whole = type.is(TypeGroup.COLLECTION) ? isPushedWhole(type) : Optional.empty();
            parts.put(whole.orElse(false) ? "sole" : "collection", () -> {
                rewrite.reviewUnless(
                        whole.isPresent(),
                        "it cannot be seen whether the client takes the argument as a collection or as one value");
                return all.get();
            });
        }
    }

    /** A {@code List<Order>} is no {@code Collection<Object>}, so a template of objects pushes the whole list as one value. */
    private Optional<Boolean> isPushedWhole(Type collection) {
        Optional<Type> held = lastArgument(client.declaredType());
        Optional<Type> element = lastArgument(collection);
        if (client.operation().command().row().indexOf(Role.KEY) < 0) {
            // A view that is bound to its key has only the varargs.
            return Optional.of(true);
        } else if (held.isEmpty() || (held.equals(element) && !held.get().is(TypeGroup.OBJECT))) {
            return Optional.of(false);
        }
        // The model reads List<?> as List<Object>, and does not infer what a call or a var gives.
        Method method = client.operation().method();
        boolean stated = values.get(0) instanceof Value.Named local
                && local.type() != null
                && !method.declaration().span().of(method.file().text()).matches("(?s).*<\\s*\\?.*");
        return Optional.of(element.isPresent() && !element.equals(held))
                .filter(any -> stated && held.get().is(TypeGroup.OBJECT));
    }

    private static Optional<Type> lastArgument(Type type) {
        return type instanceof ForeignType generic
                ? generic.arguments().stream().reduce((first, last) -> last)
                : Optional.empty();
    }
}
