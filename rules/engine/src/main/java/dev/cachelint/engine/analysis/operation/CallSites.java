package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.program.TypeUsers;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Words;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the calls of clients and of wrappers, and parses only the files that can hold one. */
final class CallSites {
    private final Resolver resolver;
    private final Program program;
    private final boolean everything;
    private final TypeUsers clients;
    private final Map<List<Object>, TypeUsers> users = new HashMap<>();

    /** With {@code everything} no file or call is passed over, which tests use to prove that none should be. */
    CallSites(Resolver resolver, boolean everything) {
        this.resolver = resolver;
        this.program = resolver.program();
        this.everything = everything;
        this.clients = new TypeUsers(
                program,
                ClientFiles.in(program, resolver.catalogue()),
                program.index().allFiles());
    }

    List<SourceFile> clientFiles() {
        return everything ? program.files() : clients.files();
    }

    boolean mayCallClient(Value.Call call) {
        return !resolver.catalogue().rowsNamed(call.name()).isEmpty() && mayBeMadeOn(call, clients);
    }

    List<SourceFile> filesCalling(Method wrapper) {
        return everything
                ? program.files()
                : wrapper.isPrivate()
                        ? List.of(wrapper.file())
                        : usersOf(wrapper).files();
    }

    boolean runs(Value.Call call, Method wrapper) {
        return call.name().equals(wrapper.name())
                && wrapper.takes(call.arguments().size())
                && (wrapper.isPrivate() || mayBeMadeOn(call, usersOf(wrapper)))
                && resolver.callees().mayRun(call, wrapper)
                && resolver.clients().row(call) == null;
    }

    /** A caller holds the wrapper's class, a supertype that declares the method, or an heir of these. */
    private TypeUsers usersOf(Method wrapper) {
        return users.computeIfAbsent(List.of(wrapper.owner(), wrapper.name()), absent -> {
            Map<String, BitSet> naming = new LinkedHashMap<>();
            for (String heir : program.withHeirNames(wrapper.owner().simpleName())) {
                for (String type : program.withSupertypeNames(heir)) {
                    if (!naming.containsKey(type) && program.mayDeclare(type, wrapper.name())) {
                        naming.put(type, program.index().filesMentioning(type));
                    }
                }
            }
            return new TypeUsers(program, naming, program.index().filesMentioning(wrapper.name()));
        });
    }

    /** Resolving {@code order.getUser().get(id)} would parse two classes in vain. */
    private boolean mayBeMadeOn(Value.Call call, TypeUsers wanted) {
        return everything || call.access() != Value.Access.EXPLICIT || mayBe(call.receiver(), wanted);
    }

    private boolean mayBe(Value value, TypeUsers wanted) {
        if (value instanceof Value.Named named && named.type() == null) return mayBe(named.value(), wanted);
        if (value instanceof Value.Changed changed) return mayBe(changed.original(), wanted);
        if (value instanceof Value.Element element) return mayBe(element.source(), wanted);
        if (value instanceof Value.Choice choice)
            return mayBe(choice.whenTrue(), wanted) || mayBe(choice.whenFalse(), wanted);
        if (value instanceof Value.ClassObject named) return wanted.covers(named.type());
        if (value instanceof Value.Call call) {
            return wanted.isGivenBy(call.name())
                    || call.arguments().stream()
                            .anyMatch(argument ->
                                    (argument instanceof Value.ClassObject || call.meaningByName() == Meaning.SAME)
                                            && mayBe(argument, wanted))
                    || (call.access() == Value.Access.EXPLICIT
                            ? mayBe(call.receiver(), wanted)
                            : wanted.covers(resolver.typeOf(call)) || wanted.covers(resolver.receiverType(call)));
        }
        if (value instanceof Value.Member member
                && member.access() == Value.Access.EXPLICIT
                && !Words.isTypeLike(member.name())
                && !isOfOwnClass(member)) {
            return wanted.isGivenBy(member.name()) || mayBe(member.owner(), wanted);
        }
        Type type = resolver.typeOf(value);
        return wanted.covers(type)
                || (type instanceof ForeignType
                        && !resolver.clients().groups(type).isEmpty());
    }

    /** A private field is in no signature, yet its class may write {@code Stores.client} or {@code other.client}. */
    private boolean isOfOwnClass(Value.Member member) {
        return program.typesIn(member.place().method().file()).stream()
                .flatMap(type -> type.fields().stream())
                .anyMatch(field -> field.name().equals(member.name()));
    }
}
