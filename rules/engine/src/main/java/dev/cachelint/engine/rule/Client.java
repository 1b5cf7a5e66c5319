package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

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
        for (Value at = operation.origin().call();
                at instanceof Value.Call call && facts.resolver().clients().row(call) != null;
                at = Values.bare(call.receiver())) {
            calls.add(call);
        }
        return calls;
    }

    public Dialect dialect() {
        List<String> owners = new ArrayList<>();
        for (Value.Call call : calls()) {
            Row view = call.receiver() instanceof Value.Call earlier
                    ? facts.resolver().clients().row(earlier)
                    : null;
            if (Values.bare(call.receiver()) instanceof Value.Call earlier) {
                owners.add(earlier.name());
            }
            // The links of a builder are known only by their group, so its first call tells the class.
            if (view == null || !view.result().equals(view.owner())) {
                owners.add(classOf(call));
            }
            if (isOnClient(call)) {
                break;
            }
        }
        return Dialect.of(operation.command().row(), owners);
    }

    private boolean isOnClient(Value.Call call) {
        return new Dialect(List.of(classOf(call))).is("client");
    }

    /** The declared class of what the call is made on, or where that is a view made on the spot, of what gave the view. */
    public Type declaredType() {
        List<Value.Call> calls = calls();
        Value.Call typed = calls.stream()
                .filter(call -> call.receiver() instanceof Value.Named named
                        ? named.type() != null
                        : !(call.receiver() instanceof Value.Call))
                .findFirst()
                .orElse(calls.get(calls.size() - 1));
        return facts.resolver().receiverType(typed);
    }

    /** The object behind the views, which an adapter or a script can use. */
    public Optional<Expr> object() {
        return calls().stream()
                .filter(this::isOnClient)
                .findFirst()
                .map(call -> ((Expr.Call) call.place().expr()).target())
                .filter(this::canStandAtCall);
    }

    /** The key of a view such as {@code boundHashOps(key)}. */
    public Optional<Expr> boundKey() {
        return calls().stream()
                .filter(call ->
                        Objects.requireNonNull(facts.resolver().clients().row(call))
                                        .indexOf(Role.KEY)
                                == 0)
                .findFirst()
                .map(call -> ((Expr.Call) call.place().expr()).arguments().get(0))
                .filter(this::canStandAtCall);
    }

    /** It is a part of the call already, or calls nothing and so can be repeated there. */
    private boolean canStandAtCall(Expr expr) {
        return operation.inner() == null
                && (operation.place().expr().span().contains(expr.span()) || !Trees.has(expr, Expr.Call.class));
    }

    private String classOf(Value.Call call) {
        return facts.resolver().receiverType(call).name();
    }

    /** Whether the project can put such a client's commands in a pipeline or a transaction, however far from the call. */
    public boolean mayDefer() {
        return dialect().words("defers-with").stream()
                .anyMatch(word ->
                        !facts.resolver().program().filesMentioning(word).isEmpty());
    }

    /** What the dialect advises for this very call, else for any with its effect. */
    public String remedy(String fault) {
        Value call = operation.origin().call();
        return dialect()
                .text(
                        fault + ":" + signature(call),
                        fault + ":" + Values.nameOf(call),
                        fault + ":effect:" + operation.effect().word(),
                        fault)
                .orElseThrow();
    }

    /** The first phrase on the topic that the module is known to take. */
    public Optional<Dialect.Phrase> known(String topic, Map<String, Supplier<String>> parts, Rewrite rewrite) {
        return fitting(topic, parts, rewrite)
                .filter(phrase -> phrase.conditions().containsKey("shown-by")
                        ? isCalledInClass(phrase.condition("shown-by"))
                                || (!phrase.needs().isEmpty()
                                        && phrase.needs().stream().allMatch(rewrite::has))
                        : phrase.needs().stream().allMatch(rewrite::has))
                .findFirst();
    }

    /** The same, or failing that the first that it may take, for review. */
    public Optional<Dialect.Phrase> phrase(String topic, Map<String, Supplier<String>> parts, Rewrite rewrite) {
        return known(topic, parts, rewrite).or(() -> {
            Optional<Dialect.Phrase> hopeful = fitting(topic, parts, rewrite)
                    .filter(phrase -> !phrase.needs().isEmpty())
                    .findFirst();
            hopeful.ifPresent(phrase -> phrase.needs().forEach(rewrite::needs));
            return hopeful;
        });
    }

    private Stream<Dialect.Phrase> fitting(String topic, Map<String, Supplier<String>> parts, Rewrite rewrite) {
        return dialect().on(topic).stream()
                .filter(phrase -> Rewrite.canSpell(phrase.text().replace("{script}", ""), parts))
                .filter(phrase -> phrase.condition("when").isEmpty() || parts.containsKey(phrase.condition("when")))
                .filter(phrase -> !rewrite.lacks(phrase.condition("unless-lacking")));
    }

    /** Also declares the phrase's script, and gives its doubt as a reason for review. */
    public String spell(Dialect.Phrase phrase, Map<String, Supplier<String>> parts, Rewrite rewrite) {
        dialect().text("doubt:" + phrase.condition("doubt")).ifPresent(rewrite::review);
        Map<String, Supplier<String>> all = new HashMap<>(parts);
        String script = phrase.condition("script");
        all.put("script", () -> {
            String literal = '"' + dialect().text("script:" + script).orElseThrow() + '"';
            return rewrite.members().canTakeConstant()
                    ? rewrite.members().constant("String", script, literal)
                    : literal;
        });
        return rewrite.spell(phrase.text(), all);
    }

    /** A call in the same class proves that the client has the overload. */
    private boolean isCalledInClass(String signature) {
        String group = operation.command().row().owner();
        return operation.method().owner().code().stream()
                .flatMap(method -> facts.operations().in(method).stream())
                .filter(other -> other.command().row().indexOf(Role.OFFSET) < 0)
                .filter(other ->
                        other.inner() == null && signature(other.call()).equals(signature))
                .anyMatch(other -> other.command().row().owner().equals(group));
    }
}
