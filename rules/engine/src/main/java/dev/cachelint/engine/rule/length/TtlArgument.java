package dev.cachelint.engine.rule.length;

import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Numbers.Width;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.UnnamedOverrides;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The argument through which a call is given its TTL, and what the call can take in its place.
 *
 * @param width what a new number must be, to pick the same overload
 * @param resolution the finest difference, in milliseconds, that reaches the server
 * @param doubts why a person must look before the argument changes
 */
public record TtlArgument(Length length, Width width, long resolution, List<String> doubts) {
    public static Optional<TtlArgument> of(FixContext context, Operation site) {
        Lifetime lifetime = site.command().lifetime();
        Operation inner = site.inner();
        if (lifetime == null || !(site.call() instanceof Value.Call call)) {
            return Optional.empty();
        }
        return inner == null ? direct(context, site, call, lifetime) : wrapped(context, call, inner);
    }

    private static Optional<TtlArgument> direct(
            FixContext context, Operation site, Value.Call call, Lifetime lifetime) {
        // Options that were made earlier may serve other writes, or a whole loop.
        if (!lifetime.place().method().equals(site.method())
                || !site.place().expr().span().contains(lifetime.place().expr().span())) {
            return Optional.empty();
        }
        Dialect dialect = context.client(site).dialect();
        boolean unseen = dialect.is("unseen");
        // Only setex, whose value follows the TTL, has no twin that takes a Duration.
        int lifetimeAt = site.command().row().lifetimeIndex();
        boolean overloaded = dialect.is("overloaded")
                && (unseen || lifetimeAt < 0 || site.command().row().indexOf(Role.VALUE) < lifetimeAt);
        if ((overloaded && context.resolver().kindOf(lifetime.value()) == Role.Kind.ANY)
                || (unseen && !hasJdkTypes(context, lifetime))) {
            return Optional.empty();
        }
        Expr count = Length.argument(call, lifetime.value());
        // A fraction of a number is the same in any unit, so one that is not known can pass for seconds.
        Optional<Length> found = lifetime.role() == Role.AMOUNT && lifetime.unit() == null && count != null
                ? Optional.of(new Length(count, lifetime.value(), Scale.SECONDS, null))
                : Length.takenBy(context, lifetime);
        return found.map(length -> {
            Width given = new Numbers(context).width(length.value());
            boolean mayTakeInt = unseen
                    || (dialect.on("int-seconds").stream()
                                    .anyMatch(phrase ->
                                            !context.rewrite(site.method()).has(phrase.condition("unless-having")))
                            && lifetime.role() == Role.SECONDS);
            List<String> doubts = unseen && given == Width.UNKNOWN && !length.isDuration()
                    ? List.of("it cannot be seen whether the wrapper takes an int or a long")
                    : length.isDuration() && context.resolver().kindOf(length.value()) == Role.Kind.ANY
                            ? List.of("it cannot be seen that the TTL is a Duration")
                            : List.of();
            return new TtlArgument(
                    length,
                    mayTakeInt && given != Width.LONG ? Width.INT : Width.LONG,
                    resolution(context, site),
                    doubts);
        });
    }

    /** A row also matches a ChronoUnit, or another library's Duration. */
    private static boolean hasJdkTypes(FixContext context, Lifetime lifetime) {
        Value unit = lifetime.unit();
        return lifetime.role() == Role.DURATION
                ? !context.resolver().typeOf(lifetime.value()).name().startsWith("org.")
                : unit == null || context.resolver().typeOf(unit).is(TypeGroup.CONCURRENT_UNIT);
    }

    private static long resolution(FixContext context, Operation operation) {
        Role role = Objects.requireNonNull(operation.command().lifetime()).role();
        Dialect dialect = context.client(operation).dialect();
        boolean cuts = dialect.is("whole-seconds") && (role == Role.DURATION || dialect.is("unseen"));
        return role.millis() > 1 ? (long) role.millis() : cuts && role != Role.MILLIS ? 1_000 : 1;
    }

    private static Optional<TtlArgument> wrapped(FixContext context, Value.Call call, Operation inner) {
        Method wrapper = inner.method();
        WrapperTtl ttl = WrapperTtl.of(context.facts().amounts(), inner).orElse(null);
        if (ttl == null || !(call.place().expr() instanceof Expr.Call written)) {
            return Optional.empty();
        }
        Expr count = written.arguments().get(ttl.count());
        Value value = call.argument(ttl.count());
        Scale scale = ttl.scale(call.receiver(), call.arguments()).orElse(null);
        if (scale == null) {
            return Optional.empty();
        }
        Length length = ttl.takesDuration()
                ? new Length(count, value, null, null)
                : ttl.unit() < 0
                        ? new Length(count, value, scale, null)
                        : Length.counted(count, value, written.arguments().get(ttl.unit()));
        List<String> doubts = new ArrayList<>();
        if (new UnnamedOverrides(context.resolver()).mayServe(call)) {
            doubts.add("a lambda or an anonymous class may stand in for " + wrapper + ", and use the value for more");
        }
        new TimeUses(context)
                .otherUser(call, ttl.count())
                .ifPresent(user -> doubts.add(user + " may use the value for more than the TTL"));
        Width width = Width.of(wrapper.parameterType(ttl.count()));
        // A draw is a primitive: it is never null, and may pick another overload than a box did.
        boolean boxed = !ttl.takesDuration()
                && Words.isTypeLike(wrapper.parameterType(ttl.count()).simpleName());
        if (boxed
                && !context.amount(value).isKnown()
                && !context.resolver().typeOf(value).name().matches("int|long")) {
            doubts.add("the TTL may be null, which " + wrapper + " takes and a draw does not");
        }
        if (context.resolver().callees().candidates(call).size() > 1
                || (boxed
                        && wrapper.owner().methods(wrapper.name()).stream()
                                .anyMatch(other -> other.parameters().size()
                                                == wrapper.parameters().size()
                                        && Width.of(other.parameterType(ttl.count())) != Width.UNKNOWN
                                        && !Words.isTypeLike(
                                                other.parameterType(ttl.count()).simpleName())))) {
            doubts.add(wrapper + " has overloads for several types of number");
        }
        long resolution = Math.max(resolution(context, inner), ttl.resolution(call.receiver(), call.arguments()));
        return Optional.of(new TtlArgument(length, width, resolution, doubts));
    }
}
