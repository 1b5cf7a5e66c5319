package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Reference;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An operation of a base class as each subclass runs it, with its own TTL and key. */
public final class Subclasses {
    private final Resolver resolver;
    private final Amounts amounts;
    private final Keys keys;
    private final Memo<Run, Optional<Operation>> variants;

    private record Run(Operation site, SourceType type) {}

    public Subclasses(Resolver resolver, Amounts amounts, Keys keys) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.keys = keys;
        this.variants = resolver.revisions().memo(run -> variant(run.site, run.type));
    }

    /** None where the class has no subclass, or asks nothing of itself. */
    public List<Operation> variantsOf(Operation site) {
        Method method = site.method();
        Lifetime lifetime = site.command().lifetime();
        if (lifetime == null
                || !resolver.program().mayHaveHeirs(method.owner())
                || Stream.of(lifetime.value(), site.command().keyValue()).noneMatch(this::asksItself)) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of(method.owner()), resolver.program().heirs(method.owner(), words -> true).stream())
                .filter(type ->
                        !type.isInterface() && !type.declaration().modifiers().isAbstract())
                .flatMap(type -> variants.of(new Run(site, type)).stream())
                .toList();
    }

    private Optional<Operation> variant(Operation site, SourceType type) {
        Method method = site.method();
        List<Value> parameters = IntStream.range(0, method.parameters().size())
                .<Value>mapToObj(i -> new Value.Parameter(method, i))
                .toList();
        Binding binding = new Binding(method, new Value.Self(type, true), parameters);
        Command command = site.command().bound(binding, site.place());
        return amounts.conditions().isFalse(command.condition())
                ? Optional.empty()
                : Optional.of(site.runBy(
                        type,
                        command,
                        keys.of(command.keyValue()),
                        Objects.requireNonNull(site.command().lifetime())
                                .bound(binding)
                                .read(amounts)));
    }

    private boolean asksItself(Value value) {
        return Values.contains(
                value,
                part -> (part instanceof Value.Call call
                                && call.receiver() instanceof Value.Self
                                && resolver.callees().declared(call) != null)
                        || (part instanceof Value.Member member
                                && member.owner() instanceof Value.Self
                                && resolver.reference(member) instanceof Reference.ToField held
                                && !held.field().isStatic()
                                && held.field().type() instanceof ForeignType
                                && resolver.clients()
                                        .groups(held.field().type())
                                        .isEmpty()));
    }
}
