package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The client behind an operation, spoken to in its dialect. */
public record Client(Facts facts, Operation operation) {
    /** Such as {@code set/2}. */
    public static String signature(Value call) {
        return call instanceof Value.Call named
                ? named.name() + "/" + named.arguments().size()
                : "";
    }

    /** The client's own call, then the views that it was made on, such as {@code opsForValue()}. */
    public List<Value.Call> calls() {
        List<Value.Call> calls = new ArrayList<>();
        for (Value at = operation.innermost(step -> true).call();
                at instanceof Value.Call call && facts.resolver().clients().row(call) != null;
                at = Values.bare(call.receiver())) {
            calls.add(call);
        }
        return calls;
    }

    public Dialect dialect() {
        // A view's class is known only by its group, unless a variable declares it.
        return Dialect.of(
                operation.command().row(),
                calls().stream()
                        .filter(call -> !(call.receiver() instanceof Value.Call view
                                && facts.resolver().clients().row(view) != null))
                        .map(this::classOf)
                        .toList());
    }

    private String classOf(Value.Call call) {
        return facts.resolver().receiverType(call).name();
    }

    /** What the dialect advises for this very call, else for any with its effect. */
    public String remedy(String fault) {
        Value call = operation.innermost(step -> true).call();
        return dialect()
                .text(
                        fault + ":" + signature(call),
                        fault + ":" + Values.nameOf(call),
                        fault + ":effect:" + operation.effect().word(),
                        fault)
                .orElseThrow();
    }

    /** The first phrase on the topic that the module is known to take. Failing that the first of all, for review. */
    public Optional<Dialect.Phrase> phrase(String topic, Map<String, Supplier<String>> parts, Rewrite rewrite) {
        List<Dialect.Phrase> fitting = dialect().on(topic).stream()
                .filter(phrase -> Rewrite.canSpell(phrase.text(), parts))
                .filter(phrase -> phrase.condition("when").isEmpty() || parts.containsKey(phrase.condition("when")))
                .toList();
        for (Dialect.Phrase phrase : fitting) {
            String needs = phrase.condition("needs");
            String proof = phrase.condition("shown-by");
            if ((needs + proof).isEmpty() || rewrite.has(needs) || (!proof.isEmpty() && isCalledInClass(proof))) {
                return Optional.of(phrase);
            }
        }
        Optional<Dialect.Phrase> hopeful = fitting.stream()
                .filter(phrase -> phrase.conditions().containsKey("needs"))
                .findFirst();
        hopeful.ifPresent(phrase -> rewrite.needs(phrase.condition("needs")));
        return hopeful;
    }

    /** A call in the same class proves that the client has the overload. */
    private boolean isCalledInClass(String signature) {
        String group = operation.command().row().owner();
        return operation.method().owner().code().stream()
                .flatMap(method -> facts.operations().in(method).stream())
                .filter(other ->
                        other.inner() == null && signature(other.call()).equals(signature))
                .anyMatch(other -> other.command().row().owner().equals(group));
    }

    /** The runtime library's adapter for the object that the call goes through. */
    public Optional<String> adapter(Rewrite rewrite) {
        for (Value.Call call : calls()) {
            Expr target = ((Expr.Call) call.place().expr()).target();
            List<Dialect.Phrase> phrases = new Dialect(List.of(classOf(call))).on("adapter");
            if (target != null && !phrases.isEmpty()) {
                rewrite.needs(phrases.get(0).conditions().getOrDefault("needs", "runtime"));
                return Optional.of(rewrite.spell(phrases.get(0).text(), Map.of("client", () -> rewrite.quote(target))));
            }
        }
        return Optional.empty();
    }
}
