package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.spring.CacheAnnotations;
import dev.cachelint.engine.knowledge.DataFile;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Our cache writer spreads whatever {@code entryTtl} was given, but only for the manager that is built on it. */
record SpreadingWriters(Facts facts) {
    boolean serve(Operation configuration) {
        return configuration.effect() == Effect.CACHE_TTL
                && new Client(facts, configuration).dialect().is("shared-by-named-caches")
                && !filesWithWriter().isEmpty()
                && configuration.outermost().stream().allMatch(this::reachesWriter)
                && !isLeftOut(configuration);
    }

    /** The manager may be built anywhere between the configuration and its outermost caller. */
    private boolean reachesWriter(Operation use) {
        return isOnWriter(use.method())
                || use.path().stream()
                        .map(Operation::method)
                        .anyMatch(method -> buildsManager(method) && usesWriter(method));
    }

    /** A writer that is given names spreads those caches alone. */
    private boolean isLeftOut(Operation configuration) {
        Resolver resolver = facts.resolver();
        CacheAnnotations caches = new CacheAnnotations(resolver);
        List<String> named = resolver.trace(configuration.method()).calls().stream()
                .filter(call -> resolver.receiverType(call).is(TypeGroup.SPREADING_WRITER))
                .flatMap(call -> call.arguments().stream())
                .map(caches::text)
                .filter(name -> !name.isEmpty())
                .toList();
        String own = facts.verdicts().cacheName(configuration);
        return !named.isEmpty()
                && !named.contains(own)
                && resolver.trace(configuration.method()).calls().stream()
                        .anyMatch(call -> call.arguments().size() == 2
                                && caches.text(call.argument(0)).equals(own)
                                && Values.uses(call.argument(1), configuration.place()));
    }

    List<SourceFile> filesWithWriter() {
        return facts.resolver().program().filesMentioning(TypeGroup.SPREADING_WRITER);
    }

    /** A configuration that is a bean or a field belongs to the managers of its own class, else to those of its module. */
    private boolean isOnWriter(Method method) {
        if (buildsManager(method)) {
            return usesWriter(method);
        }
        List<Method> managers = method.owner().code().stream()
                .filter(SpreadingWriters::buildsManager)
                .toList();
        return managers.isEmpty()
                ? hasWriterInModule(method)
                : managers.stream().allMatch(this::usesWriter);
    }

    private static boolean buildsManager(Method method) {
        return TypeGroup.CACHE_MANAGER.simpleNames().stream().anyMatch(method::mentions);
    }

    private boolean usesWriter(Method method) {
        Resolver resolver = facts.resolver();
        return resolver.trace(method).calls().stream()
                        .flatMap(call -> Stream.concat(Stream.of(call), call.arguments().stream()))
                        .anyMatch(value -> isWriter(value, method))
                || resolver.trace(method).creations().stream()
                        .flatMap(made -> made.arguments().stream())
                        .anyMatch(value -> isWriter(value, method));
    }

    private boolean isWriter(Value value, Method user) {
        Resolver resolver = facts.resolver();
        if (value instanceof Value.Call call && resolver.receiverType(call).is(TypeGroup.SPREADING_WRITER)) {
            return true;
        }
        Value made = resolver.typeOf(value).is(TypeGroup.CACHE_WRITER) ? resolver.core(value) : Value.UNKNOWN;
        return made instanceof Value.Call call
                ? resolver.receiverType(call).is(TypeGroup.SPREADING_WRITER)
                : (made instanceof Value.Parameter || made instanceof Value.Setting) && hasWriterInModule(user);
    }

    private boolean hasWriterInModule(Method method) {
        return filesWithWriter().stream().anyMatch(file -> sourceRoot(file).equals(sourceRoot(method.file())));
    }

    private static Path sourceRoot(SourceFile file) {
        int folders = DataFile.words(file.vocabulary().packageName().replace('.', ' '))
                        .size()
                + 1;
        return file.path().resolve("../".repeat(folders)).normalize();
    }
}
