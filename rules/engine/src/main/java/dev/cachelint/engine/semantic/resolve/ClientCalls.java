package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches calls to the catalogue. */
public final class ClientCalls {
    private static final String ANY_METHOD = "*";

    private final Resolver resolver;
    private final Memo<Value.Call, Optional<Row>> known;

    ClientCalls(Resolver resolver) {
        this.resolver = resolver;
        this.known = resolver.memo(call -> Optional.ofNullable(find(call)), Optional.empty());
    }

    public @Nullable Row row(Value.Call call) {
        return known.of(call).orElse(null);
    }

    public @Nullable Row row(Value.Creation creation) {
        return match(resolver.catalogue().groupsOf(creation.type().name()), Fact.CONSTRUCTOR, creation.arguments());
    }

    private @Nullable Row find(Value.Call call) {
        Type receiver = resolver.receiverType(call);
        List<String> groups = groups(receiver);
        Row row = match(groups, call.name(), call.arguments());
        if (row != null && resolver.catalogue().declares(row.owner())) {
            return row;
        }
        Method own = resolver.callees().declared(call);
        if (own != null && own.hasBody()) {
            return null;
        }
        row = row != null ? row : match(groups, ANY_METHOD, call.arguments());
        if (row == null && groups.isEmpty() && isSourcelessWrapper(receiver, call)) {
            return match(List.of(Catalogue.SOURCELESS), call.name(), call.arguments());
        }
        return row;
    }

    public List<String> groups(Type type) {
        List<String> groups = new ArrayList<>(0);
        for (Type ancestor : mayBeClient(type) ? resolver.program().lineage(type) : List.<Type>of()) {
            groups.addAll(resolver.catalogue().groupsOf(ancestor.name()));
        }
        return groups;
    }

    /** Told from names, which spares parsing an entity and all its supertypes. */
    private boolean mayBeClient(Type type) {
        return type instanceof ForeignType
                || resolver.program().withSupertypeNames(type.simpleName()).stream()
                        .anyMatch(name -> resolver.catalogue().hasSimpleName(name)
                                || Catalogue.isNamedLikeWrapper(name)
                                || resolver.program().isCompiledOnly(name));
    }

    private boolean isSourcelessWrapper(Type receiver, Value.Call call) {
        Program program = resolver.program();
        for (Type type : mayBeClient(receiver) ? program.lineage(receiver) : List.<Type>of()) {
            if (!Catalogue.isNamedLikeWrapper(type.simpleName())
                    || resolver.catalogue().isOfClientLibrary(type.name())) {
                continue;
            }
            // An interface that nothing here implements is a remote service, or is implemented in a jar.
            if (type instanceof SourceType source
                    ? source.isInterface()
                            && program.isComplete()
                            && !program.mayHaveHeirs(source)
                            && resolver.callees().targets(call).isEmpty()
                    : program.isSourceless(type) && program.library().mayBePlainWrapper(type.name())) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Row match(List<String> groups, String name, List<Value> arguments) {
        for (Row row : groups.isEmpty() ? List.<Row>of() : resolver.catalogue().rowsNamed(name)) {
            if (groups.contains(row.owner()) && row.takes(arguments.size()) && fits(row, arguments)) {
                return row;
            }
        }
        return null;
    }

    private boolean fits(Row row, List<Value> arguments) {
        for (int i = 0; i < Math.min(arguments.size(), row.roles().size()); i++) {
            Role role = row.roles().get(i);
            if (role.kind() != Role.Kind.ANY && !role.accepts(resolver.kindOf(arguments.get(i)))) {
                return false;
            }
            if (role == Role.FLAG && !resolver.typeOf(arguments.get(i)).is(TypeGroup.BOOLEAN)) {
                return false;
            }
            // A guessed wrapper that takes a prefix object has some other shape.
            if (role == Role.KEY
                    && row.owner().equals(Catalogue.SOURCELESS)
                    && resolver.kindOf(arguments.get(i)) == Role.Kind.OBJECT) {
                return false;
            }
        }
        return true;
    }
}
