package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Holders;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;

/** Tells from spelling whether a call may be made on one of some classes. Resolving {@code order.getUser().get(id)} would parse two classes in vain. */
record Receivers(Resolver resolver, Holders wanted) {
    boolean mayBe(Value value) {
        if (value instanceof Value.Named named && named.type() == null) return mayBe(named.value());
        if (value instanceof Value.Changed changed) return mayBe(changed.original());
        if (value instanceof Value.Element element) return mayBe(element.source());
        if (value instanceof Value.Choice choice) return mayBe(choice.whenTrue()) || mayBe(choice.whenFalse());
        if (value instanceof Value.ClassObject named) return wanted.covers(named.type());
        if (value instanceof Value.Call call) {
            return wanted.isGivenBy(call.name())
                    || call.arguments().stream()
                            .anyMatch(argument ->
                                    (argument instanceof Value.ClassObject || call.meaningByName() == Meaning.SAME)
                                            && mayBe(argument))
                    || (call.access() == Value.Access.EXPLICIT
                            ? mayBe(call.receiver())
                            : wanted.covers(resolver.typeOf(call)) || wanted.covers(resolver.receiverType(call)));
        }
        if (value instanceof Value.Member member
                && member.access() == Value.Access.EXPLICIT
                && !Words.isTypeLike(member.name())
                && !isOfOwnClass(member)) {
            return wanted.isGivenBy(member.name()) || mayBe(member.owner());
        }
        Type type = resolver.typeOf(value);
        return wanted.covers(type)
                || (type instanceof ForeignType
                        && !resolver.clients().groups(type).isEmpty());
    }

    /** A private field is in no signature, yet its class may write {@code Stores.client} or {@code other.client}. */
    private boolean isOfOwnClass(Value.Member member) {
        return resolver.program().typesIn(member.place().method().file()).stream()
                .flatMap(type -> type.fields().stream())
                .anyMatch(field -> field.name().equals(member.name()));
    }
}
