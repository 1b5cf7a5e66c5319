package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.WrapperTtl;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A write with a TTL in it, as each client spells that.
 *
 * @param call what replaces the write from its method's name on
 * @param answers how the result differs from that of the write it replaces, in the dialects' words; empty if it does not
 */
record ExpiringWrite(String call, String answers) {
    /** Empty where the client has no such command, or the write is more than a plain set. */
    static Optional<ExpiringWrite> of(
            FixContext context, Operation write, Operation expire, Length ttl, Rewrite rewrite) {
        Client client = context.client(write);
        if (!client.dialect()
                .words("expires-through")
                .contains(expire.command().row().owner())) {
            return Optional.empty();
        }
        Map<String, Supplier<String>> parts = parts(context, write, ttl, rewrite);
        return client.phrase(Client.signature(write.call()), parts, rewrite)
                .map(phrase -> new ExpiringWrite(rewrite.spell(phrase.text(), parts), phrase.condition("answers")));
    }

    private static Map<String, Supplier<String>> parts(
            FixContext context, Operation write, Length ttl, Rewrite rewrite) {
        Expr.Call call = (Expr.Call) write.place().expr();
        Map<String, Supplier<String>> parts = ttl.parts(context, rewrite);
        List<Expr> arguments = call.arguments();
        Expr last = arguments.isEmpty() ? call : arguments.get(arguments.size() - 1);
        IntStream.range(0, arguments.size())
                .forEach(i -> parts.put(String.valueOf(i), () -> rewrite.quote(arguments.get(i))));
        // They keep their layout and comments.
        int open = write.method().file().text().indexOf('(', call.nameSpan().end());
        parts.put(
                "arguments",
                () -> rewrite.quote(
                        new Expr.Other(new Span(open + 1, last.span().end()))));
        if (context.resolver().typeOf(((Value.Call) write.call()).argument(0)).is(TypeGroup.STRING)) {
            parts.put("text-key", String::new);
        }
        // Options that are made on the spot, and say no more than NX.
        if (last instanceof Expr.Call options
                && options.name().equals("nx")
                && Outline.within(options, Expr.Name.class).stream().allMatch(name -> Words.isTypeLike(name.name()))) {
            parts.put("bare-nx", String::new);
        }
        return parts;
    }

    /** The overload of a wrapper's write that takes the TTL as its expire does. */
    static Optional<ExpiringWrite> ofWrapper(FixContext context, Operation write, Length ttl, Rewrite rewrite) {
        Method plain = Objects.requireNonNull(write.inner()).method();
        Value.Call call = (Value.Call) write.call();
        int count = plain.parameters().size();
        for (Method overload : plain.owner().methods(plain.name())) {
            List<Operation> operations = context.facts().operations().in(overload);
            WrapperTtl taking = operations.stream()
                    .filter(operation -> operation.effect() == write.effect() && operation.leavesTtlOpen())
                    .findFirst()
                    .flatMap(operation -> WrapperTtl.of(context.facts().amounts(), operation))
                    .orElse(null);
            if (taking != null
                    && operations.stream().noneMatch(operation -> operation.effect() == Effect.EXPIRE)
                    && taking.count() == count
                    && overload.parameters().size() == count + (ttl.unit() == null ? 1 : 2)
                    && (taking.unit() < 0) == (ttl.unit() == null)
                    && taking.takesDuration() == ttl.isDuration()
                    && taking.scale(call.receiver(), call.arguments())
                            .filter(scale -> ttl.unit() != null || ttl.isDuration() || scale == ttl.scale())
                            .isPresent()
                    && IntStream.range(0, count)
                            .allMatch(i -> overload.parameterType(i).equals(plain.parameterType(i)))
                    && (ttl.isDuration()
                            || fits(new Numbers(context).width(ttl.value()), overload.parameterType(count)))) {
                rewrite.review(
                        "it calls another overload of " + plain + ", which must store the value in the same way");
                return Optional.of(new ExpiringWrite(
                        plain.name() + rewrite.spell("({arguments}, {ttl})", parts(context, write, ttl, rewrite)),
                        overload.returnType().equals(plain.returnType()) ? "" : "other"));
            }
        }
        return Optional.empty();
    }

    private static boolean fits(Numbers.Width given, Type parameter) {
        return parameter.name().equals("long")
                || (given != Numbers.Width.UNKNOWN && given == Numbers.Width.of(parameter));
    }
}
