package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.WrapperTtl;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A write with a TTL in it, as each client spells that.
 *
 * @param call what replaces the write from its method's name on
 * @param answer how the result differs from that of the write it replaces
 */
record ExpiringWrite(String call, Answer answer) {
    enum Answer {
        SAME,
        /** "OK" or null, for 1 or 0. */
        OK_FOR_NUMBER,
        /** "OK" or null, for true or false. */
        OK_FOR_BOOLEAN,
        /** Of another type, which nothing may read. */
        OTHER
    }

    private static final Map<String, String> EXPIRES_THROUGH = Map.of(
            "ValueOps", "Template|BoundKey",
            "BoundValueOps", "Template|BoundKey",
            "Connection", "Connection",
            "Jedis", "Jedis",
            "Lettuce", "Lettuce",
            "Bucket", "Expirable");

    /** Empty where the client has no such command, or the write is more than a plain set. */
    static Optional<ExpiringWrite> of(
            FixContext context, Operation write, Operation expire, Length ttl, Rewrite rewrite) {
        Expr.Call call = (Expr.Call) write.place().expr();
        String client = write.command().row().owner();
        if (!expire.command().row().owner().matches(EXPIRES_THROUGH.getOrDefault(client, ""))
                || !call.name().matches("(?i)set|setnx|setIfAbsent|trySet")) {
            return Optional.empty();
        }
        Spelling spelling = new Spelling(context, write, call, ttl, rewrite);
        List<Role> roles = write.command().row().roles();
        if (roles.equals(List.of(Role.KEY, Role.VALUE, Role.OPTIONS))) {
            return spelling.withOptions();
        }
        if (!roles.equals(List.of(Role.KEY, Role.VALUE)) && !roles.equals(List.of(Role.VALUE))) {
            return Optional.empty();
        }
        return Optional.of(
                switch (client) {
                    case "Jedis" -> spelling.jedis();
                    case "Lettuce" -> spelling.lettuce();
                    case "Connection" -> spelling.connection();
                    case "Bucket" -> spelling.redisson();
                    default -> spelling.template();
                });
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
                    .flatMap(operation -> WrapperTtl.of(context, operation))
                    .orElse(null);
            if (taking != null
                    && operations.stream().noneMatch(operation -> operation.effect() == Effect.EXPIRE)
                    && taking.count() == count
                    && overload.parameters().size() == count + (ttl.unit() == null ? 1 : 2)
                    && (taking.unit() < 0) == (ttl.unit() == null)
                    && taking.takesDuration() == ttl.isDuration()
                    && taking.scale(call)
                            .filter(scale -> ttl.unit() != null || ttl.isDuration() || scale == ttl.scale())
                            .isPresent()
                    && IntStream.range(0, count)
                            .allMatch(i -> overload.parameterType(i).equals(plain.parameterType(i)))
                    && (ttl.isDuration()
                            || fits(new Numbers(context).width(ttl.value()), overload.parameterType(count)))) {
                rewrite.review(
                        "it calls another overload of " + plain + ", which must store the value in the same way");
                Spelling spelling =
                        new Spelling(context, write, (Expr.Call) write.place().expr(), ttl, rewrite);
                return Optional.of(new ExpiringWrite(
                        spelling.appending(plain.name(), spelling.asGiven()),
                        overload.returnType().equals(plain.returnType()) ? Answer.SAME : Answer.OTHER));
            }
        }
        return Optional.empty();
    }

    private static boolean fits(Numbers.Width given, Type parameter) {
        return parameter.isForeign("long") || (given != Numbers.Width.UNKNOWN && given == Numbers.Width.of(parameter));
    }

    private record Spelling(FixContext context, Operation write, Expr.Call call, Length ttl, Rewrite rewrite) {
        private boolean ifAbsent() {
            return write.effect() == Effect.SET_IF_ABSENT;
        }

        private boolean inSeconds() {
            return ttl.scale() == Scale.SECONDS;
        }

        /** The write's arguments keep their layout and comments. */
        private String appending(String name, String more) {
            List<Expr> arguments = call.arguments();
            Span given = new Span(
                    call.nameSpan().end(),
                    arguments.get(arguments.size() - 1).span().end());
            return name + rewrite.quote(new Expr.Other(given)) + ", " + more + ")";
        }

        private String asGiven() {
            return rewrite.quote(ttl.expr()) + (ttl.unit() == null ? "" : ", " + rewrite.quote(ttl.unit()));
        }

        private String number() {
            return inSeconds() ? rewrite.quote(ttl.expr()) : ttl.quotedAsMillis(rewrite);
        }

        private String option() {
            return (inSeconds() ? ".ex(" : ".px(") + number() + ")";
        }

        private ExpiringWrite ttlInTheMiddle(String forSeconds, String forMillis) {
            return new ExpiringWrite(
                    (inSeconds() ? forSeconds : forMillis) + "("
                            + rewrite.quote(call.arguments().get(0)) + ", " + number() + ", "
                            + rewrite.quote(call.arguments().get(1)) + ")",
                    Answer.SAME);
        }

        /** An expire with a Duration came later than every overload that this needs. */
        ExpiringWrite template() {
            if (ifAbsent()
                    && !ttl.isDuration()
                    && !showsInClass(other -> other.effect() == Effect.SET_IF_ABSENT && other.expires())) {
                rewrite.needs(Feature.SPRING_SET_DURATION, "Spring Data Redis 2.1");
            }
            return new ExpiringWrite(appending(call.name(), asGiven()), Answer.SAME);
        }

        ExpiringWrite connection() {
            if (!ifAbsent()) {
                return ttlInTheMiddle("setEx", "pSetEx");
            }
            String expiration = rewrite.type("org.springframework.data.redis.core.types.Expiration")
                    + (inSeconds() ? ".seconds(" : ".milliseconds(") + number() + ")";
            String option = rewrite.type("org.springframework.data.redis.connection.RedisStringCommands")
                    + ".SetOption.SET_IF_ABSENT";
            return new ExpiringWrite(appending("set", expiration + ", " + option), Answer.SAME);
        }

        ExpiringWrite jedis() {
            if (!ifAbsent() && !rewrite.has(Feature.JEDIS_SET_PARAMS)) {
                return ttlInTheMiddle("setex", "psetex");
            }
            Answer answer = ifAbsent() ? Answer.OK_FOR_NUMBER : Answer.SAME;
            if (!rewrite.has(Feature.JEDIS_SET_PARAMS)
                    && showsInClass(other -> other.command().row().roles().size() == 5)
                    && context.resolver()
                            .typeOf(((Value.Call) write.call()).argument(0))
                            .isForeign("String")) {
                return new ExpiringWrite(
                        appending("set", "\"NX\", " + (inSeconds() ? "\"EX\", " : "\"PX\", ") + number()), answer);
            }
            rewrite.needs(Feature.JEDIS_SET_PARAMS, "Jedis 3.0 or later");
            return new ExpiringWrite(
                    appending(
                            "set",
                            rewrite.type("redis.clients.jedis.params.SetParams") + ".setParams()"
                                    + (ifAbsent() ? ".nx()" : "") + option()),
                    answer);
        }

        ExpiringWrite lettuce() {
            return new ExpiringWrite(
                    appending(
                            "set",
                            rewrite.type("io.lettuce.core.SetArgs") + ".Builder" + (ifAbsent() ? ".nx()" : "")
                                    + option()),
                    ifAbsent() ? Answer.OK_FOR_BOOLEAN : Answer.SAME);
        }

        /** The overloads with a Duration are younger than the expire with one, but for {@code setIfAbsent}. */
        ExpiringWrite redisson() {
            String arguments = call.name().equals("setIfAbsent")
                    ? ttl.asDuration(context, rewrite).quoted(rewrite)
                    : ttl.isDuration() ? number() + ", " + rewrite.timeUnit(Scale.MILLISECONDS.name()) : asGiven();
            return new ExpiringWrite(appending(call.name(), arguments), Answer.SAME);
        }

        /** Only options that are made on the spot and say no more than NX. */
        Optional<ExpiringWrite> withOptions() {
            Expr options = call.arguments().get(2);
            if (!(options instanceof Expr.Call last)
                    || !last.name().equals("nx")
                    || Outline.within(options, Expr.Name.class).stream()
                            .anyMatch(name -> !name.name().startsWith("Set"))) {
                return Optional.empty();
            }
            return Optional.of(new ExpiringWrite(
                    rewrite.quote(new Expr.Other(new Span(
                                    call.nameSpan().start(), options.span().end()))) + option() + ")",
                    Answer.SAME));
        }

        /** A call in the same class proves that the client has the overload. */
        private boolean showsInClass(Predicate<Operation> test) {
            return write.method().owner().code().stream()
                    .flatMap(method -> context.facts().operations().in(method).stream())
                    .anyMatch(other -> other.inner() == null
                            && other.command()
                                    .row()
                                    .owner()
                                    .equals(write.command().row().owner())
                            && test.test(other));
        }
    }
}
