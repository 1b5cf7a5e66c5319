package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import java.util.List;
import java.util.function.Supplier;

/** A call, creation or constant, as {@code calls.facts} explains it. */
public record LibraryCall(Fact fact, List<Value> operands) {
    static final LibraryCall NONE = new LibraryCall(Fact.NONE, List.of());

    static LibraryCall of(Value value, Resolver resolver) {
        if (value instanceof Value.Call call) {
            Fact fact = find(call.name(), call.arguments().size(), () -> resolver.receiverType(call), resolver);
            return new LibraryCall(fact, fact.isReceiverAnOperand() ? Values.parts(call) : call.arguments());
        }
        if (value instanceof Value.Creation made) {
            return new LibraryCall(
                    find(Fact.CONSTRUCTOR, made.arguments().size(), made::type, resolver), made.arguments());
        }
        return value instanceof Value.Member member && resolver.reference(member) instanceof Reference.Foreign foreign
                ? new LibraryCall(find(member.name(), Fact.CONSTANT, foreign::owner, resolver), List.of())
                : NONE;
    }

    private static Fact find(String name, int arity, Supplier<Type> owner, Resolver resolver) {
        return LibraryFacts.BUILT_IN.find(
                name,
                arity,
                () -> owner.get() instanceof SourceType source
                        ? resolver.program().withSupertypeNames(source.simpleName()).stream()
                                .skip(1)
                                .toList()
                        : resolver.program().lineage(owner.get()).stream()
                                .map(Type::name)
                                .toList());
    }

    public Meaning meaning() {
        return fact.meaning();
    }

    public Value operand(int index) {
        return index < operands.size() ? operands.get(index) : Value.UNKNOWN;
    }

    public List<Value> from(int index) {
        return operands.subList(Math.min(index, operands.size()), operands.size());
    }
}
