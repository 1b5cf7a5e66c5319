package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Holders;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.TypeUsers;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the calls of clients and of wrappers, and parses only the files that can hold one. */
final class CallSites {
    private final Resolver resolver;
    private final Program program;
    private final boolean everything;
    private final Failures failures;
    private final Supplier<TypeUsers> clients;
    private final Supplier<Holders> clientHolders;
    private final Memo<Method, Callee> callees;
    private final Memo<Callee, TypeUsers> users;
    private final Memo<Callee, Holders> holders;
    private final Memo<Method, List<Method>> naming;
    private final Memo<Pair, List<CallSite>> callsIn;
    private final Memo<Method, List<CallSite>> calls;
    private final Memo<NumberedCall, CallSite> sites;

    /** A method by its name, and the simple names of the topmost classes that may declare it. */
    private record Callee(List<String> types, String name) {}

    private record Pair(Method caller, Method callee) {}

    /** A site stays the same object while its own method stays, and with it the operations that it has carried. */
    private record NumberedCall(Pair pair, int index) {}

    /** With {@code everything} no file or call is passed over, which tests use to prove that none should be. */
    CallSites(Resolver resolver, Failures failures, boolean everything) {
        this.resolver = resolver;
        this.program = resolver.program();
        this.everything = everything;
        this.failures = failures;
        Revisions revisions = resolver.revisions();
        clients = revisions.once(
                () -> new TypeUsers(program, ClientFiles.in(program, resolver.catalogue()), program.allPositions()));
        clientHolders = revisions.once(() -> revisions.watch(() -> clients.get().holders()));
        callees = revisions.compared(this::asDeclared);
        users = revisions.memo(this::usersOf);
        holders = revisions.compared(callee -> users.of(callee).holders());
        naming = revisions.compared(
                wrapper -> methodsIn(filesCalling(wrapper), method -> method.mentions(wrapper.name())));
        callsIn = revisions.memo(this::findCallsIn);
        calls = revisions.memo(this::findCalls);
        sites = revisions.memo(call ->
                new CallSite(resolver.trace(call.pair.caller).calls().get(call.index), call.pair.callee, revisions));
    }

    List<SourceFile> clientFiles() {
        return everything ? program.files() : clients.get().files();
    }

    /** The code of those files. */
    List<Method> nearClients() {
        Parsing.ahead(clientFiles());
        List<Method> methods = methodsIn(clientFiles(), method -> true);
        Parsing.bodiesAhead(methods);
        return methods;
    }

    boolean mayCallClient(Value.Call call) {
        return !resolver.catalogue().rowsNamed(call.name()).isEmpty() && mayBeMadeOn(call, clientHolders.get());
    }

    /** The calls that may run a method. */
    List<CallSite> of(Method wrapper) {
        return calls.of(wrapper);
    }

    /** The callers of many wrappers are best parsed side by side. */
    void parseCallersAhead(List<Method> wrappers) {
        Set<SourceFile> files = new LinkedHashSet<>();
        wrappers.forEach(wrapper -> failures.isolate(wrapper, () -> files.addAll(filesCalling(wrapper))));
        Parsing.ahead(List.copyOf(files));
        Set<Method> methods = new LinkedHashSet<>();
        wrappers.forEach(wrapper -> failures.isolate(wrapper, () -> methods.addAll(naming.of(wrapper))));
        Parsing.bodiesAhead(List.copyOf(methods));
    }

    private List<CallSite> findCalls(Method wrapper) {
        List<CallSite> found = new ArrayList<>();
        for (Method caller : naming.of(wrapper)) {
            failures.isolate(caller, () -> found.addAll(callsIn.of(new Pair(caller, wrapper))));
        }
        return found;
    }

    private List<CallSite> findCallsIn(Pair pair) {
        List<Value.Call> made = resolver.trace(pair.caller).calls();
        return IntStream.range(0, made.size())
                .filter(i -> runs(made.get(i), pair.callee))
                .mapToObj(i -> sites.of(new NumberedCall(pair, i)))
                .toList();
    }

    private List<Method> methodsIn(List<SourceFile> files, Predicate<Method> test) {
        List<Method> methods = new ArrayList<>();
        for (SourceFile file : files) {
            failures.isolate(
                    file, () -> program.codeIn(file).stream().filter(test).forEach(methods::add));
        }
        return methods;
    }

    private List<SourceFile> filesCalling(Method wrapper) {
        return everything
                ? program.files()
                : wrapper.isPrivate()
                        ? List.of(wrapper.file())
                        : users.of(callees.of(wrapper)).files();
    }

    private boolean runs(Value.Call call, Method wrapper) {
        return call.name().equals(wrapper.name())
                && wrapper.takes(call.arguments().size())
                && (wrapper.isPrivate() || mayBeMadeOn(call, holders.of(callees.of(wrapper))))
                && resolver.callees().mayRun(call, wrapper)
                && resolver.clients().row(call) == null;
    }

    /** All implementations of one interface share the answer, so their callers' files are sought once. */
    private Callee asDeclared(Method wrapper) {
        Set<String> declaring = new LinkedHashSet<>();
        for (String heir : program.withHeirNames(wrapper.owner().simpleName())) {
            program.withSupertypeNames(heir).stream()
                    .filter(type -> program.mayDeclare(type, wrapper.name()))
                    .forEach(declaring::add);
        }
        List<String> topmost = declaring.stream()
                .filter(type -> program.withSupertypeNames(type).stream()
                        .noneMatch(above -> declaring.contains(above)
                                && !program.withSupertypeNames(above).contains(type)))
                .toList();
        return new Callee(topmost, wrapper.name());
    }

    /** A caller holds the wrapper's class, a supertype that declares the method, or an heir of these. */
    private TypeUsers usersOf(Callee wrapper) {
        Map<String, BitSet> files = new LinkedHashMap<>();
        wrapper.types.forEach(type -> files.put(type, program.positionsMentioning(type)));
        return new TypeUsers(program, files, program.positionsMentioning(wrapper.name));
    }

    private boolean mayBeMadeOn(Value.Call call, Holders wanted) {
        return everything
                || call.access() != Value.Access.EXPLICIT
                || new Receivers(resolver, wanted).mayBe(call.receiver());
    }
}
