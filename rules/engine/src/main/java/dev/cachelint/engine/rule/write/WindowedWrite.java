package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.CacheProof;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A write to a counter or a collection, which Redis joins to its TTL only in a script. */
record WindowedWrite(FixContext context, Operation write, Operation expire, Length ttl, Rewrite rewrite) {
    /** With a fixed window only the first write starts the TTL. */
    Optional<ExpiringWrite> spelt(boolean fixed) {
        Client client = context.client(write);
        Value.Call call = (Value.Call) write.call();
        List<Expr> written = ((Expr.Call) call.place().expr()).arguments();
        int first = write.command().row().indexOf(Role.KEY) + 1;
        Expr key = first > 0 ? written.get(0) : client.boundKey().orElse(null);
        Client holder = client.object().isPresent() ? client : context.client(expire.origin());
        if (key == null
                || holder.object().isEmpty()
                || (!holder.equals(client) && !canNameClientOfExpire(holder))
                || client.dialect().is("deferred")) {
            return Optional.empty();
        }
        List<Expr> operands = written.subList(first, written.size());
        List<Value> values = call.arguments().subList(first, written.size());
        Map<String, Supplier<String>> parts = ttl.parts(context, rewrite);
        Supplier<String> duration = () -> ttl.asDuration(context, rewrite).quoted(rewrite);
        Supplier<String> window = () -> rewrite.runtime("Window") + (fixed ? ".fixed(" : ".sliding(")
                + ttl.policy(context).map(rewrite::quote).orElseGet(duration) + ")";
        parts.put("client", () -> rewrite.quote(holder.object().orElseThrow()));
        parts.put("key", () -> rewrite.quote(key));
        parts.put("window", window);
        parts.put("lasting", fixed ? window : duration);
        IntStream.range(0, operands.size())
                .forEach(i -> parts.put(String.valueOf(i + 1), () -> rewrite.quote(operands.get(i))));
        if (!fixed) {
            parts.put("restarting", duration);
        }
        new ListOperands(context, client, operands, values, rewrite).addTo(parts);
        if (isText(call.argument(0), context)) {
            parts.put("text", String::new);
        }
        Optional<Dialect.Phrase> phrase =
                client
                        .dialect()
                        .on("windowed:" + call.name() + "/" + operands.size(), "windowed:" + call.name())
                        .stream()
                        .filter(each -> Rewrite.canSpell(each.text(), parts))
                        .findFirst();
        String topic = phrase.map(each -> each.conditions()
                        .getOrDefault("through", isOwnView(client, holder) ? "untyped-adapter" : "adapter"))
                .orElse("");
        if (!fixed && holder.known(topic, parts, rewrite).isEmpty()) {
            Optional<ExpiringWrite> script = inScript(holder, parts, first == 1 ? call.arguments() : List.of());
            if (script.isPresent()) {
                return script;
            }
        }
        return phrase.flatMap(method -> holder.phrase(topic, parts, rewrite).map(adapter -> {
            checkSafety(holder, method, values, fixed);
            String writes = rewrite.runtime("ExpiringWrites") + ".of(" + holder.spell(adapter, parts, rewrite) + ")";
            String next = rewrite.lineBreak(
                            (fixed ? write : expire).place().expr().span().start())
                    + rewrite.indentation().repeat(2);
            return new ExpiringWrite(
                    call.place().expr().span(),
                    writes + next + "." + rewrite.spell(method.text(), parts),
                    method.conditions().getOrDefault("answers", "unboxed"));
        }));
    }

    /** A view in a variable may be raw, or have other type arguments than its template. */
    private boolean isOwnView(Client client, Client holder) {
        return !holder.dialect().on("untyped-adapter").isEmpty()
                && !new Dialect(List.of(client.declaredType().name())).is("client");
    }

    /** A view that was injected hides its template, which the expire may name: here, or as a field in the class's own helper. */
    private boolean canNameClientOfExpire(Client holder) {
        Method helper = expire.origin().method();
        String name = Outline.nameOf(holder.object().orElseThrow());
        Field field = write.method().owner().field(name);
        return expire.inner() == null
                || (helper.owner().equals(write.method().owner())
                        && field != null
                        && (field.isStatic()
                                || !write.method().declaration().modifiers().isStatic())
                        && !context.outline(helper).declares(name)
                        && !context.outline(write.method()).declares(name));
    }

    /** For a client that the runtime library cannot be shown to serve. The script runs the very same two commands. */
    private Optional<ExpiringWrite> inScript(
            Client client, Map<String, Supplier<String>> parts, List<Value> arguments) {
        List<Expr> written = ((Expr.Call) write.place().expr()).arguments();
        String name = Values.nameOf(write.call());
        if (arguments.isEmpty() || !client.dialect().words("commands").contains(name.toLowerCase(Locale.ROOT))) {
            return Optional.empty();
        }
        boolean bytes = client.dialect().is("binary");
        if (arguments.stream()
                .allMatch(value -> isNumber(value) || (bytes ? isBytes(value) : isText(value, context)))) {
            parts.put("command", () -> '"' + name.toUpperCase(Locale.ROOT) + '"');
            parts.put(
                    "operands",
                    () -> IntStream.range(1, written.size())
                            .mapToObj(i -> isNumber(arguments.get(i))
                                    ? ", String.valueOf(" + asWidened(written.get(i), arguments.get(i))
                                            + (bytes ? ").getBytes()" : ")")
                                    : ", " + rewrite.quote(written.get(i)))
                            .collect(Collectors.joining()));
        }
        return client.known("scripted", parts, rewrite)
                .filter(phrase -> rewrite.members().canTakeMethod())
                .map(phrase -> {
                    rewrite.reviewUnless(
                            !expire.leavesTtlOpen() && !new CacheProof(context).callsForJitter(expire),
                            "the TTL goes into a Lua script, where cache-lint no longer checks its spread");
                    return new ExpiringWrite(
                            write.place().expr().span(), client.spell(phrase, parts, rewrite), "other");
                });
    }

    /** The client took a float as a double, which has other digits. */
    private String asWidened(Expr number, Value value) {
        Type type = context.resolver().typeOf(value);
        return type.is(TypeGroup.FRACTION) && !rewrite.quote(number).matches("[-.\\d]+")
                ? "(double) " + rewrite.quotePrimary(number)
                : rewrite.quote(number);
    }

    private void checkSafety(Client client, Dialect.Phrase method, List<Value> operands, boolean fixed) {
        // The writes that take a Duration leave a null to the serializer, and refuse an empty list, as a client does.
        boolean asClient = !fixed && !method.text().contains("{window}");
        boolean sameForNull = method.conditions().containsKey("stores-nothing")
                || (!method.condition("nulls").equals("differ")
                        && (asClient || !client.dialect().is("stores-null")));
        rewrite.reviewUnless(
                sameForNull || operands.stream().allMatch(this::isNeverNull),
                "a value may be null, which the client and ExpiringWrites do not treat alike");
        rewrite.reviewUnless(
                asClient
                        || !method.text().contains("{members}")
                        || operands.size() > 1
                        || isText(operands.get(0), context),
                "with no values to add the client throws, and ExpiringWrites does not");
        rewrite.reviewUnless(
                !client.mayDefer(),
                "the project runs commands in a pipeline or a transaction, where ExpiringWrites throws");
    }

    private boolean isNeverNull(Value value) {
        Value core = Values.bare(value);
        return core instanceof Value.Arithmetic
                || (core instanceof Value.Creation made && !made.type().is(TypeGroup.CONTAINER))
                || (core instanceof Value.Constant && !Values.isNull(core))
                || (isNumber(value)
                        && Character.isLowerCase(
                                context.resolver().typeOf(value).simpleName().charAt(0)))
                || context.resolver().means(core, Meaning.MAP_OF)
                || (core instanceof Value.Call call && Term.NEVER_NULL.has(call.name()));
    }

    static boolean isText(Value value, FixContext context) {
        return context.resolver().typeOf(value).is(TypeGroup.STRING)
                || (Values.bare(value) instanceof Value.Call call
                        && Term.NEVER_NULL.has(call.name())
                        && context.resolver().kindOf(value) != Role.Kind.NUMBER);
    }

    private boolean isBytes(Value value) {
        return isArray(context.resolver().typeOf(value)) || Term.BYTES.has(Values.nameOf(value));
    }

    private boolean isNumber(Value value) {
        return context.resolver().kindOf(value) == Role.Kind.NUMBER;
    }

    private static boolean isArray(Type type) {
        return type.name().endsWith("[]");
    }
}
