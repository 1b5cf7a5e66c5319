package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.WrapperTtl;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A write with a TTL in it, as each client spells that.
 *
 * @param replaced the write from its method's name on, or all of it
 * @param answers how the result differs from that of the write it replaces, in the dialects' words; empty if it does not
 */
record ExpiringWrite(Span replaced, String call, String answers) {
    /** Empty where the client has no such command. With a fixed window only the first write starts the TTL. */
    static Optional<ExpiringWrite> of(
            FixContext context, Operation write, Operation expire, Length ttl, boolean fixed, Rewrite rewrite) {
        Dialect dialect = context.client(write).dialect();
        if (context.operationsAt(write.place()).size() > 1
                || !(write.call() instanceof Value.Call)
                || !write.key().identity().equals(expire.key().identity())) {
            return Optional.empty();
        } else if (write.inner() != null) {
            return fixed ? Optional.empty() : ofWrapper(context, write, ttl, rewrite);
        } else if (dialect.is("unseen")) {
            return fixed ? Optional.empty() : ofUnseenWrapper(context, write, expire, ttl, rewrite);
        } else if (isWindowed(context, write)) {
            return new WindowedWrite(context, write, expire, ttl, rewrite).spelt(fixed);
        }
        return dialect.words("expires-through").contains(expire.command().row().owner())
                ? inDialect(context, write, ttl.parts(context, rewrite), rewrite)
                : Optional.empty();
    }

    /** Whether it becomes a script that runs the same two commands, and so takes a TTL of zero or less as they did. */
    static boolean isWindowed(FixContext context, Operation write) {
        return write.inner() == null
                && !context.client(write).dialect().is("unseen")
                && write.effect() != Effect.SET
                && write.effect() != Effect.SET_IF_ABSENT;
    }

    static Optional<ExpiringWrite> inDialect(
            FixContext context, Operation write, Map<String, Supplier<String>> ttl, Rewrite rewrite) {
        Map<String, Supplier<String>> parts = parts(context, write, ttl, rewrite);
        return context.client(write)
                .phrase(Client.signature(write.call()), parts, rewrite)
                .map(phrase -> new ExpiringWrite(
                        write.place().location().span(),
                        rewrite.spell(phrase.text(), parts),
                        phrase.condition("answers")));
    }

    private static ExpiringWrite withTtlLast(
            FixContext context, Operation write, Length ttl, String answers, Rewrite rewrite) {
        String arguments =
                rewrite.spell("({arguments}, {ttl})", parts(context, write, ttl.parts(context, rewrite), rewrite));
        return new ExpiringWrite(write.place().location().span(), Values.nameOf(write.call()) + arguments, answers);
    }

    /** Another call in the project shows that a wrapper with no source has an overload which takes the TTL last. */
    private static Optional<ExpiringWrite> ofUnseenWrapper(
            FixContext context, Operation write, Operation expire, Length ttl, Rewrite rewrite) {
        Value.Call call = (Value.Call) write.call();
        List<Role> roles = new ArrayList<>(write.command().row().roles());
        roles.addAll(expire.command().row().roles().stream()
                .filter(role -> role != Role.KEY)
                .toList());
        Numbers numbers = new Numbers(context);
        List<Value.Call> shown = context.facts().operations().all().stream()
                .filter(other -> other.inner() == null
                        && other.effect() == write.effect()
                        && other.command().row().roles().equals(roles))
                .map(Operation::call)
                .flatMap(other ->
                        other instanceof Value.Call named && named.name().equals(call.name())
                                ? Stream.of(named)
                                : Stream.of())
                .filter(other -> context.resolver()
                        .receiverType(other)
                        .equals(context.resolver().receiverType(call)))
                .toList();
        if (shown.isEmpty() || expire.inner() != null) {
            return Optional.empty();
        }
        rewrite.review("the wrapper has no source here, and its " + call.name()
                + " must count the TTL in the same unit as its expire");
        rewrite.reviewUnless(
                ttl.isDuration()
                        || numbers.width(ttl.value()) == Numbers.Width.INT
                        || shown.stream()
                                .anyMatch(other -> numbers.width(
                                                other.argument(call.arguments().size()))
                                        == Numbers.Width.LONG),
                "it cannot be seen whether the wrapper takes an int or a long");
        return Optional.of(withTtlLast(context, write, ttl, "other", rewrite));
    }

    private static Map<String, Supplier<String>> parts(
            FixContext context, Operation write, Map<String, Supplier<String>> ttl, Rewrite rewrite) {
        Expr.Call call = (Expr.Call) write.place().expr();
        Map<String, Supplier<String>> parts = new HashMap<>(ttl);
        List<Expr> arguments = call.arguments();
        Expr last = arguments.isEmpty() ? call : arguments.get(arguments.size() - 1);
        IntStream.range(0, arguments.size())
                .forEach(i -> parts.put(String.valueOf(i), () -> rewrite.quote(arguments.get(i))));
        // They keep their layout and comments.
        int open = write.method().file().text().indexOf('(', call.nameSpan().end());
        parts.put(
                "arguments", () -> rewrite.quote(new Span(open + 1, last.span().end())));
        if (context.resolver().typeOf(((Value.Call) write.call()).argument(0)).is(TypeGroup.STRING)) {
            parts.put("text-key", String::new);
        }
        // Options that are made on the spot, and say no more than NX.
        if (last instanceof Expr.Call options
                && Term.IF_ABSENT.has(options.name())
                && Trees.within(options, Expr.Name.class).stream().allMatch(name -> Words.isTypeLike(name.name()))) {
            parts.put("bare-nx", String::new);
        }
        return parts;
    }

    /** The overload of a wrapper's write that takes the TTL as its expire does. */
    private static Optional<ExpiringWrite> ofWrapper(FixContext context, Operation write, Length ttl, Rewrite rewrite) {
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
                return Optional.of(withTtlLast(
                        context, write, ttl, overload.returnType().equals(plain.returnType()) ? "" : "other", rewrite));
            }
        }
        return Optional.empty();
    }

    private static boolean fits(Numbers.Width given, Type parameter) {
        return parameter.name().equals("long")
                || (given != Numbers.Width.UNKNOWN && given == Numbers.Width.of(parameter));
    }
}
