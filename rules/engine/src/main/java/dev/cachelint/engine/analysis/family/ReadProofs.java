package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Reference;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shows that what a miss runs can be run again and change nothing, or names the call that stands in the way. */
final class ReadProofs {
    private static final Pattern SQL_CALL = Pattern.compile("(\\w+)\\s*\\(");

    private final Resolver resolver;
    private final SourceCalls calls;
    private final Memo<Method, Boolean> readers;

    ReadProofs(Resolver resolver, SourceCalls calls) {
        this.resolver = resolver;
        this.calls = calls;
        this.readers = resolver.revisions().memo(this::onlyReads, true);
    }

    /** Whether running it a second time is shown to change nothing. Other classes' bodies are read to the end. */
    boolean isShownToRead(Value.Call call) {
        if (isUnrepeatable(call) || editsManagedRow(call)) {
            return false;
        }
        if (!calls.leavesProcess(call) && calls.ownHelpers(call).isEmpty()) {
            return !Generators.generates(call) || call.meaningByName().draws() || Term.RANDOM.isIn(call.name());
        }
        boolean named =
                Term.QUERYING.starts(call.name()) || Words.last(call.name()).equals("query");
        if (Words.of(call.name()).stream().skip(1).anyMatch(word -> word.equals("or") || word.equals("and"))
                && Term.ACTING.isIn(call.name())) {
            return false;
        }
        List<Method> bodies = resolver.callees().targets(call);
        return bodies.isEmpty()
                ? (named && !calls.isLoaderCall(call)) || Term.TESTING.starts(call.name()) || asksImportedConstant(call)
                : bodies.stream().allMatch(body -> body.equals(call.place().method()) || readers.of(body));
    }

    /** A column of a query builder, as in {@code visitCount.descending()}. */
    private boolean asksImportedConstant(Value.Call call) {
        return call.arguments().isEmpty()
                && !calls.isNamedAct(call)
                && call.receiver() instanceof Value.Member member
                && member.access() == Value.Access.IMPLICIT
                && (!(resolver.reference(member) instanceof Reference.ToField held)
                        || (held.field().isStatic()
                                && held.field().isFinal()
                                && !held.field()
                                        .owner()
                                        .file()
                                        .equals(call.place().method().file())));
    }

    /** The calls that a helper makes of the loaders that it is given, as the caller would make them. */
    Stream<Value.Call> loaderCallsIn(Value.Call call) {
        return resolver.callees().targets(call).stream()
                .filter(helper -> !helper.equals(call.place().method()))
                .flatMap(helper -> resolver.trace(helper).calls().stream())
                .filter(this::callsOwnParameter)
                .map(inner -> new Value.Call(
                        call.argument(((Value.Parameter) Values.bare(inner.receiver())).index()),
                        inner.name(),
                        List.of(),
                        Value.Access.EXPLICIT,
                        call.place()));
    }

    private boolean callsOwnParameter(Value.Call call) {
        return calls.isLoaderCall(call) && Values.bare(call.receiver()) instanceof Value.Parameter;
    }

    /** A shuffle, a sequence's next number, or a query that draws. */
    private boolean isUnrepeatable(Value.Call call) {
        if (!calls.leavesProcess(call)) {
            return call.meaningByName() == Meaning.NONE
                    && Term.UNREPEATABLE.has(call.name())
                    && !Generators.generates(call)
                    && !call.arguments().isEmpty();
        }
        Method declared = resolver.callees().declared(call);
        Stream<String> annotations = declared == null || declared.hasBody()
                ? Stream.empty()
                : declared.declaration().modifiers().annotations().stream()
                        .map(annotation -> declared.file()
                                .text()
                                .substring(
                                        annotation.span().start(),
                                        annotation.span().end()));
        Stream<String> texts = call.arguments().stream()
                .flatMap(argument -> Values.bare(argument) instanceof Value.Constant constant
                                && constant.value() instanceof String text
                        ? Stream.of(text)
                        : Stream.empty());
        return (calls.ownHelpers(call).isEmpty()
                        && Words.of(call.name()).stream()
                                .takeWhile(word -> !word.equals("by"))
                                .anyMatch(Term.UNREPEATABLE::has))
                || Stream.concat(annotations, texts)
                        .anyMatch(sql -> SQL_CALL.matcher(sql)
                                .results()
                                .anyMatch(found -> Term.UNREPEATABLE.isIn(found.group(1))));
    }

    /** In a transaction, JPA saves a row that a setter changed. */
    private boolean editsManagedRow(Value.Call call) {
        return Words.first(call.name()).equals("set")
                && TypeGroup.TRANSACTIONAL.isOn(
                        call.place().method().declaration().modifiers())
                && Values.contains(
                        Values.bare(call.receiver()), part -> part instanceof Value.Call load && calls.isQuery(load));
    }

    Optional<Finding.Related> unprovenCallIn(Method method) {
        List<Value.Call> all = calls.callsOf(method);
        // With no load, what it returns is made on the spot: a counter, a bucket or a code.
        boolean loads = all.stream().anyMatch(calls::isLoad)
                && !Values.contains(
                        resolver.trace(method).result(),
                        part -> part instanceof Value.Call call && Generators.generates(call));
        return (method.hasBody() ? loads : Term.QUERYING.starts(method.name()))
                ? unproven(all.stream())
                : Optional.of(new Finding.Related(
                        new Location(method.file(), method.declaration().span()),
                        method + " is not shown to be a mere read"));
    }

    /** For a helper whose loaders are judged apart, what it does beside calling them. */
    Stream<Value.Call> besideLoaders(Value.Call call) {
        return resolver.callees().targets(call).stream()
                .flatMap(helper -> calls.callsOf(helper).stream())
                .filter(inner -> !callsOwnParameter(inner));
    }

    Optional<Finding.Related> unproven(Stream<Value.Call> made) {
        return made.filter(call -> !isShownToRead(call))
                .findFirst()
                .map(call -> new Finding.Related(
                        call.place().location(),
                        "a miss calls " + call.name() + ", which is not shown to be a mere read"));
    }

    /** A number that is drawn may be a TTL. */
    private boolean returnsFreshCode(Method method) {
        return Values.contains(
                resolver.trace(method).result(),
                part -> part instanceof Value.Call call
                        && Generators.generates(call)
                        && !call.meaningByName().draws());
    }

    private boolean onlyReads(Method method) {
        return !returnsFreshCode(method) && calls.callsOf(method).stream().allMatch(this::isShownToRead);
    }
}
