package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Tells the calls that fetch data from those that act, and from work that stays in the process. */
public final class SourceCalls {
    private final Resolver resolver;
    private final Operations operations;
    private final Memo<Method, Optional<Value.Call>> acts;
    private final Memo<Method, Boolean> loaders;
    private final Memo<Method, Boolean> writers;
    private final Memo<Place, Boolean> cacheCalls;

    SourceCalls(Resolver resolver, Operations operations) {
        this.resolver = resolver;
        this.operations = operations;
        this.acts = resolver.revisions().memo(this::firstAct, Optional.empty());
        this.loaders = resolver.revisions().memo(method -> reaches(method, this::isDirectLoad, new HashSet<>()));
        this.cacheCalls = resolver.revisions().memo(this::onlyUsesCache);
        this.writers = resolver.revisions().memo(method -> reaches(method, this::stores, new HashSet<>()));
    }

    /** Whether the call only puts a value in another form: {@code JSON.toJSONString(row)}. */
    static boolean converts(Value.Call call) {
        String receiver = Values.nameOf(call.receiver());
        return Term.CONVERSION.has(call.name())
                || Term.CONVERSION.has(receiver)
                || (Term.CONVERTING.isIn(call.name())
                        && (!Term.QUERYING.starts(call.name()) || call.meaningByName() == Meaning.SAME))
                || (call.receiver() instanceof Value.Member && Term.CONVERTING.isIn(receiver));
    }

    /** The first call of a chain tells whose work it is: {@code rows.lambdaQuery().eq(..).one()}. */
    boolean leavesProcess(Value.Call call) {
        if (converts(call)
                || Term.IDLE.has(call.name())
                || Generators.generates(call)
                || (ownHelpers(call).isEmpty() && isCacheCall(call))) {
            return false;
        }
        Value receiver = Values.bare(call.receiver());
        String name = Values.nameOf(call.receiver());
        if (call.access() != Value.Access.EXPLICIT) {
            return !ownHelpers(call).isEmpty()
                    || !Term.LOCAL_WORK.ends(call.name())
                    || Words.of(call.name()).contains("by");
        }
        if (receiver instanceof Value.Member member) {
            return Character.isUpperCase(member.name().charAt(0))
                    ? !call.arguments().isEmpty()
                            && call.meaningByName() == Meaning.NONE
                            && (Term.REQUESTING.starts(call.name())
                                    || Term.QUERYING.starts(call.name())
                                    || Term.STORE.ends(name))
                            && !Term.LOCAL_WORK.ends(call.name())
                            && !Term.LOCAL_WORK.isIn(name)
                    : (!Term.LOCAL_WORK.isIn(name)
                                    || Term.DATABASE.ends(name)
                                    || (Term.STORE.ends(name)
                                            && Term.SETTINGS.isIn(name)
                                            && Term.QUERYING.starts(call.name())))
                            && !Term.CONVERSION.has(resolver.typeOf(member).simpleName())
                            && !resolver.typeOf(member).is(TypeGroup.CONTAINER);
        }
        // A row that saves itself.
        boolean persists = Term.PERSISTING.starts(call.name())
                && (call.arguments().isEmpty() || Words.of(call.name()).contains("by"));
        return isLoaderCall(call)
                || persists
                || (Term.STORE.ends(name) && !Term.LOCAL_WORK.isIn(name))
                || (Term.QUERYING.starts(call.name())
                        && !Words.first(call.name()).equals("get")
                        && call.meaningByName() == Meaning.NONE);
    }

    private boolean isCacheCall(Value.Call call) {
        return (!operations.at(call.place()).isEmpty() && cacheCalls.of(call.place()))
                || resolver.clients().row(call) != null;
    }

    /** A call that writes the cache as well may be a service's whole read-through. */
    private boolean onlyUsesCache(Place call) {
        List<Operation> made = operations.at(call);
        return made.stream()
                        .allMatch(operation -> operation.inner() == null
                                || (operation.effect().writes()
                                                == made.get(0).effect().writes()
                                        && operation.inner().key().isOpen()))
                || made.stream().noneMatch(operation -> operation.effect().writes());
    }

    /** {@code loader.apply(id)} or {@code joinPoint.proceed()}, where the caller says what is loaded. */
    boolean isLoaderCall(Value.Call call) {
        Value receiver = Values.bare(call.receiver());
        return (receiver instanceof Value.Parameter
                        || receiver instanceof Value.Closure
                        || (call.meaningByName() == Meaning.INVOKE
                                && resolver.typeOf(receiver).is(TypeGroup.FUNCTION)))
                && call.access() == Value.Access.EXPLICIT
                && (call.meaningByName() == Meaning.INVOKE || Term.INVOKING.starts(call.name()))
                && !resolver.typeOf(call.receiver()).is(TypeGroup.CONTAINER);
    }

    /** Whether it asks someone else for data, as far as it shows no sign of acting. */
    boolean isLoad(Value.Call call) {
        if (!leavesProcess(call)
                || (isNamedAct(call) && !isLoaderCall(call) && ownHelpers(call).isEmpty())) {
            return false;
        }
        List<Method> helpers = ownHelpers(call);
        return helpers.isEmpty() || helpers.stream().anyMatch(loaders::of);
    }

    private boolean isDirectLoad(Value.Call call) {
        return ownHelpers(call).isEmpty() && isLoad(call);
    }

    /** Whether it is plainly a query, which needs no miss before it to be taken for a load. */
    boolean isQuery(Value.Call call) {
        String verb = Words.first(call.name());
        boolean named = Term.QUERYING.has(verb)
                ? !verb.equals("get")
                        || Words.of(call.name()).contains("by")
                        || Term.STORE.ends(Values.nameOf(call.receiver()))
                : Term.DATABASE.ends(Values.nameOf(call.receiver()))
                        || Words.last(call.name()).equals("query");
        return named && isLoad(call);
    }

    List<Method> ownHelpers(Value.Call call) {
        return call.access() == Value.Access.EXPLICIT
                ? List.of()
                : resolver.callees().targets(call);
    }

    private boolean reaches(Method method, Predicate<Value.Call> wanted, Set<Method> seen) {
        return seen.add(method)
                && callsOf(method).stream()
                        .anyMatch(call -> wanted.test(call)
                                || ownHelpers(call).stream().anyMatch(next -> reaches(next, wanted, seen)));
    }

    /** With the methods that it names as {@code rows::findById}. */
    List<Value.Call> callsOf(Method method) {
        return withReferences(resolver.trace(method).calls());
    }

    static List<Value.Call> withReferences(List<Value.Call> calls) {
        List<Value.Call> all = new ArrayList<>(calls);
        calls.stream()
                .flatMap(call -> call.arguments().stream())
                .filter(Value.Closure.class::isInstance)
                .flatMap(closure -> ((Value.Closure) closure).results().stream())
                .filter(result ->
                        result instanceof Value.Call call && call.place().expr() instanceof Expr.MethodRef)
                .forEach(result -> all.add((Value.Call) result));
        return all;
    }

    boolean isNamedAct(Value.Call call) {
        return Term.ACTING.starts(call.name())
                && !Words.of(call.name()).contains("query")
                && !Term.LOCAL_WORK.ends(call.name());
    }

    /** The call itself, or one in a helper of the same class, that inserts, sends or charges. */
    Optional<Value.Call> actIn(Value.Call call) {
        List<Method> helpers = ownHelpers(call);
        if (helpers.isEmpty()) {
            return Optional.of(call).filter(own -> isNamedAct(own) && leavesProcess(own) && !isLoaderCall(own));
        }
        return helpers.stream().flatMap(helper -> acts.of(helper).stream()).findFirst();
    }

    private Optional<Value.Call> firstAct(Method method) {
        return callsOf(method).stream().flatMap(call -> actIn(call).stream()).findFirst();
    }

    /** Whether the method also changes the data where it is kept. */
    public boolean writesToSource(Method method) {
        return writers.of(method);
    }

    boolean stores(Value.Call call) {
        return Term.STORING.starts(call.name()) && ownHelpers(call).isEmpty() && leavesProcess(call);
    }

    boolean readsRedis(Value.Call call) {
        List<Operation> made = operations.at(call.place());
        return !made.isEmpty() && made.stream().allMatch(operation -> operation.effect() == Effect.GET);
    }

    /** Whether it counts, queues, publishes or takes something in Redis. */
    boolean actsInRedis(Value.Call call) {
        List<Operation> made = operations.at(call.place());
        return made.isEmpty()
                ? !resolver.clients().groups(resolver.receiverType(call)).isEmpty()
                        && resolver.clients().row(call) == null
                        && (Term.ACTING.isIn(call.name()) || Term.CONSUMING.isIn(call.name()))
                : made.stream().anyMatch(SourceCalls::changesInPlace);
    }

    /** A pop, a decrement or a merge, by its name. */
    static boolean consumes(Value.Call call) {
        return Term.CONSUMING.isIn(call.name()) && !Words.of(call.name()).contains("absent");
    }

    static boolean changesInPlace(Operation operation) {
        return operation.effect() == Effect.INCREMENT
                || operation.effect() == Effect.APPEND
                || operation.effect() == Effect.EDIT;
    }
}
