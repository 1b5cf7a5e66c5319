package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches calls to the catalogue. */
public final class ClientCalls {
    private static final String ANY_METHOD = "*";
    private static final List<String> FRAMEWORKS =
            List.of("org.springframework.", "redis.clients.", "io.lettuce.", "org.redisson.");

    private final Resolver resolver;
    private final IdentityHashMap<Value, Optional<Row>> known = new IdentityHashMap<>();

    ClientCalls(Resolver resolver) {
        this.resolver = resolver;
    }

    public @Nullable Row row(Value.Call call) {
        Optional<Row> row = known.get(call);
        if (row == null) {
            known.put(call, Optional.empty());
            row = Optional.ofNullable(find(call));
            known.put(call, row);
        }
        return row.orElse(null);
    }

    public @Nullable Row row(Value.Creation creation) {
        return match(resolver.catalogue().groupsOf(creation.type().name()), "new", creation.arguments());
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
        for (Type ancestor : resolver.program().lineage(type)) {
            groups.addAll(resolver.catalogue().groupsOf(ancestor.name()));
        }
        return groups;
    }

    private boolean isSourcelessWrapper(Type receiver, Value.Call call) {
        Program program = resolver.program();
        for (Type type : program.lineage(receiver)) {
            if (!Catalogue.isNamedLikeWrapper(type.simpleName())
                    || FRAMEWORKS.stream().anyMatch(type.name()::startsWith)) {
                continue;
            }
            // An interface that nothing here implements is a remote service, or is implemented in a jar.
            if (type instanceof SourceType source
                    ? source.isInterface()
                            && program.codebase().complete()
                            && program.heirs(source.simpleName()).isEmpty()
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
