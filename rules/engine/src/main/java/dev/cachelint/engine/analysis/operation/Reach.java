package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The files that can matter. It starts from those that name a client, a seeded generator or a remainder, and grows by
 * the users of each wrapper found.
 */
final class Reach {
    private final Resolver resolver;
    private final Program program;
    private final boolean everything;
    private final Set<SourceFile> files = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<SourceFile> unread = new ArrayList<>();
    private final List<SourceType> types = new ArrayList<>();

    /** Simple names of the classes that are a client or a wrapper. */
    private final Set<String> carriers = new HashSet<>();

    /** Names of the fields and methods through which another class can get hold of a carrier. */
    private final Set<String> handles = new HashSet<>();

    private final Set<String> methodNames = new HashSet<>();
    private final Set<Object> followed = new HashSet<>();

    Reach(Resolver resolver, boolean everything) {
        this.resolver = resolver;
        this.program = resolver.program();
        this.everything = everything;
        methodNames.addAll(resolver.catalogue().methodNames());
        Seeds seeds = new Seeds(resolver.catalogue(), program);
        for (SourceFile file : program.files()) {
            if (everything || seeds.matter(file.vocabulary())) {
                add(file);
            }
        }
    }

    boolean includes(SourceFile file) {
        return files.contains(file);
    }

    private void add(SourceFile file) {
        if (files.add(file)) {
            unread.add(file);
        }
    }

    /** Parses the files added since the last call, and says whether there were any. */
    boolean read(Isolation isolation) {
        boolean grew = !unread.isEmpty();
        while (!unread.isEmpty()) {
            List<SourceFile> batch = List.copyOf(unread);
            unread.clear();
            Parsing.ahead(batch);
            for (SourceFile file : batch) {
                isolation.run(file, () -> program.typesIn(file).forEach(this::learn));
            }
            for (SourceType type : types) {
                isolation.run(type.file(), () -> followHandles(type));
            }
        }
        return grew;
    }

    List<SourceType> types() {
        return types;
    }

    private void learn(SourceType type) {
        types.add(type);
        for (Method method : type.code()) {
            if (method.hasBody()) {
                methodNames.add(method.name());
            }
        }
        if (type.declaration().supertypes().stream().map(type::resolve).anyMatch(this::isClient)) {
            followUsers(type);
        }
    }

    private boolean isClient(Type type) {
        return type instanceof ForeignType
                && (Catalogue.isNamedLikeWrapper(type.simpleName())
                        || !resolver.clients().groups(type).isEmpty());
    }

    /** A wrapper's callers name its class, an interface that declares the method, or a subclass. */
    void followCallers(Method wrapper, boolean general) {
        if (wrapper.isPrivate() || !wrapper.isCallable() || !followed.add(List.of(wrapper, general))) {
            return;
        }
        for (Type ancestor : wrapper.owner().lineage()) {
            if (ancestor instanceof SourceType declaring
                    && !declaring.methods(wrapper.name()).isEmpty()) {
                if (general) {
                    followUsers(declaring);
                }
                for (SourceType named : family(declaring)) {
                    add(named.file());
                    addMentioning(named.simpleName(), wrapper.name());
                }
            }
        }
    }

    private void followUsers(SourceType carrier) {
        if (followed.add(carrier)) {
            for (SourceType named : family(carrier)) {
                carriers.add(named.simpleName());
                program.filesMentioning(named.simpleName()).forEach(this::add);
            }
        }
    }

    private List<SourceType> family(SourceType type) {
        List<SourceType> family = new ArrayList<>(List.of(type));
        family.addAll(program.heirs(type.simpleName()));
        return family;
    }

    private void addMentioning(String one, String other) {
        for (SourceFile file : program.filesMentioning(one)) {
            if (file.vocabulary().mentions(other)) {
                add(file);
            }
        }
    }

    private void followHandles(SourceType holder) {
        Modifiers modifiers = holder.declaration().modifiers();
        boolean getters = modifiers.has("Data") || modifiers.has("Getter") || modifiers.has("Value");
        for (Field field : holder.fields()) {
            if (carries(holder, field.variable().type())) {
                if (!field.variable().modifiers().isPrivate() || holder.is(TypeDecl.Kind.RECORD)) {
                    followHandle(holder, field.name());
                }
                if (getters || field.variable().modifiers().has("Getter")) {
                    followHandle(holder, Words.accessor("get", field.name()));
                }
            }
        }
        for (Method method : holder.code()) {
            if (method.isCallable() && carries(holder, method.declaration().returnType())) {
                followHandle(holder, method.name());
            }
        }
    }

    private boolean carries(SourceType scope, TypeRef written) {
        String name = written.name().substring(written.name().lastIndexOf('.') + 1);
        return carriers.contains(name)
                || ((Catalogue.isNamedLikeWrapper(name) || resolver.catalogue().hasSimpleName(name))
                        && isClient(scope.resolve(written)))
                || written.arguments().stream().anyMatch(argument -> carries(scope, argument));
    }

    private void followHandle(SourceType holder, String handle) {
        if (!followed.add(List.of(holder, handle))) {
            return;
        }
        handles.add(handle);
        for (SourceType named : family(holder)) {
            addMentioning(named.simpleName(), handle);
        }
        // A chain of getters need not name the holder. A name as common as "get" would bring in every file.
        if (Words.hasAny(handle, Set.of("redis", "jedis", "redisson", "template"))) {
            program.filesMentioning(handle).forEach(this::add);
        }
    }

    /** Whether a call is worth resolving. Resolving {@code order.getUser().get(id)} would parse two classes in vain. */
    boolean mayOperate(Value.Call call) {
        return everything
                || (methodNames.contains(call.name())
                        && (call.access() != Value.Access.EXPLICIT || mayCarry(call.receiver())));
    }

    private boolean mayCarry(Value value) {
        if (value instanceof Value.Named named && named.type() == null) return mayCarry(named.value());
        if (value instanceof Value.Changed changed) return mayCarry(changed.original());
        if (value instanceof Value.Element element) return mayCarry(element.source());
        if (value instanceof Value.Choice choice) return mayCarry(choice.whenTrue()) || mayCarry(choice.whenFalse());
        if (value instanceof Value.Handed handed && handed.call() != null) {
            return handed.call().access() != Value.Access.EXPLICIT
                    || mayCarry(handed.call().receiver());
        }
        if (value instanceof Value.Call call) {
            return handles.contains(call.name())
                    || call.name().contains("Bean")
                    || call.name().equals("requireNonNull")
                    || (call.access() == Value.Access.EXPLICIT
                            ? mayCarry(call.receiver())
                            : methodNames.contains(call.name())
                                    || call.name().startsWith("new")
                                    || call.name().startsWith("default"));
        }
        if (value instanceof Value.Member member
                && member.access() == Value.Access.EXPLICIT
                && !handles.contains(member.name())
                && !Words.isTypeLike(member.name())
                && !mayCarry(member.owner())) {
            return false;
        }
        return mayCarry(resolver.typeOf(value));
    }

    private boolean mayCarry(Type type) {
        if (type instanceof ForeignType foreign) {
            return isClient(type) || foreign.arguments().stream().anyMatch(this::mayCarry);
        }
        return includes(((SourceType) type).file());
    }
}
