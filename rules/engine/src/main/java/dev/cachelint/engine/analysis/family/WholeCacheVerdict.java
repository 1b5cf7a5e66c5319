package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.family.Reading.Habit;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.spring.CacheAnnotations;
import dev.cachelint.engine.analysis.spring.CacheMethod;
import dev.cachelint.engine.analysis.spring.SpringCaching;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.finding.Verdict.Kind;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Lexicon.Weight;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Reference;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict on a TTL that a builder gives to a whole cache, from the cache's declaration and its users. */
final class WholeCacheVerdict {
    private final Operation use;
    private final Readers readers;
    private final Resolver resolver;
    private final Names names;
    private final List<TypeRef> typeArguments = new ArrayList<>();
    private final List<Reading> readings = new ArrayList<>();
    private final List<Value.Call> calls = new ArrayList<>();

    WholeCacheVerdict(Operation use, Readers readers, Names names) {
        this.use = use;
        this.readers = readers;
        this.resolver = readers.resolver();
        this.names = names;
        for (Operation step : use.effect().isLocal() ? use.path() : List.<Operation>of()) {
            findHolders(step);
        }
        if (readings.stream().noneMatch(loader -> loader.habit() == Habit.DOES_WITHOUT)) {
            calls.forEach(this::read);
        }
        readings.sort(Comparator.comparing(Reading::habit));
    }

    private void findHolders(Operation step) {
        Method method = step.method();
        Trace trace = resolver.trace(method);
        if (Names.isMadeBy(trace.result(), step)) {
            keptAs(
                    method.name(),
                    method.owner().field(method.name()),
                    method.declaration().returnType(),
                    TypeGroup.BEAN_FACTORY.isOn(method.declaration().modifiers()));
        }
        for (Trace.Store store : trace.stores()) {
            if (Names.isMadeBy(store.value(), step)) {
                keptAs(store.name(), store.isField() ? method.owner().field(store.name()) : null, store.type(), false);
            }
        }
        for (Value.Call call : trace.calls()) {
            Row row = Names.isMadeBy(call.receiver(), step) ? resolver.clients().row(call) : null;
            if (row != null && row.effect() == Effect.BUILD && !call.arguments().isEmpty()) {
                Value loader = call.argument(0);
                while (resolver.means(Values.bare(loader), Meaning.SAME)) {
                    loader = resolver.library(Values.bare(loader)).operand(0);
                }
                readings.add(readers.ofLoader(call.place(), loader, value -> use.seenFromHere(value, step)));
            }
        }
    }

    /** A bean is injected under its method's name. */
    private void keptAs(String name, @Nullable Field field, TypeRef type, boolean isBean) {
        typeArguments.addAll((field == null ? type : field.variable().type()).arguments());
        List<SourceFile> files = field != null && field.variable().modifiers().isPrivate()
                ? List.of(field.owner().file())
                : field == null && !isBean ? List.of() : resolver.program().filesMentioning(name);
        files.stream()
                .flatMap(file -> resolver.program().codeIn(file).stream())
                .filter(method -> method.mentions(name))
                .flatMap(method -> resolver.trace(method).calls().stream())
                .filter(call -> Values.bare(call.receiver()) instanceof Value.Member member
                        && member.name().equals(name)
                        && (field == null
                                || (resolver.reference(member) instanceof Reference.ToField held
                                        && held.field().equals(field))))
                .forEach(calls::add);
    }

    private void read(Value.Call call) {
        if (call.meaningByName() == Meaning.LOOK_UP
                && call.arguments().size() == 2
                && resolver.kindOf(call.argument(1)) != Role.Kind.NUMBER
                && !Values.isConstant(call.argument(1))) {
            readings.add(readers.ofLoader(call.place(), call.argument(1), value -> value));
        } else if (call.meaningByName() == Meaning.PEEK
                || (call.meaningByName() == Meaning.LOOK_UP && readings.isEmpty())) {
            List<Readers.Fill> fills = puts().filter(
                            put -> put.place().method().equals(call.place().method()))
                    .map(put -> new Readers.Fill(put.place(), put.argument(1)))
                    .toList();
            readings.add(readers.of(call.place(), fills, false, value -> value));
        }
    }

    private Stream<Value.Call> puts() {
        return calls.stream().filter(call -> call.meaningByName() == Meaning.PUT);
    }

    private Optional<Verdict> word(Weight weight, String where, List<String> candidates) {
        return names.verdict(use, weight, where, candidates);
    }

    Verdict decide() {
        List<String> own = new ArrayList<>(names.ofCache(use));
        own.addAll(Names.ofTtl(use));
        List<String> types = typeArguments.stream()
                .map(type -> type.name().substring(type.name().lastIndexOf('.') + 1))
                .toList();
        boolean marksAbsence = own.stream().anyMatch(Term.ABSENT::isIn);
        return word(Weight.STRONG, "the cache's name", own)
                .or(() -> word(Weight.STRONG, "the type of its entries", types))
                .or(this::changedInPlace)
                .or(() -> loaded(own))
                .or(() -> keptByAnnotation(own))
                .or(() -> loadedByAnnotation(own))
                .or(() -> word(Weight.PLAIN, "the cache's name", own))
                .or(() -> marksAbsence ? Optional.empty() : neverLoaded(types))
                .or(() -> word(Weight.WEAK, "the cache's name", own))
                .or(() -> word(Weight.STRONG, "the method's name", Names.ofMethods(use)))
                .or(() -> word(Weight.STRONG, "the class's name", Names.ofClasses(use)))
                .or(() -> word(Weight.CLASS, "the class's name", Names.ofClasses(use)))
                .orElseGet(() -> new Verdict(
                        Kind.LIKELY_CACHE,
                        List.of(new Finding.Related(use.place().location(), Verdicts.NO_SIGN)),
                        List.of(
                                readings.isEmpty()
                                        ? new Finding.Related(
                                                use.place().location(),
                                                "the caches that it serves are read elsewhere, and one of them may hold a deadline")
                                        : readings.get(0).objection())));
    }

    /** {@code hits.get(ip).incrementAndGet()}, or a put of what was read. */
    private Optional<Verdict> changedInPlace() {
        for (Value.Call read : calls) {
            for (Value.Call user : read.meaningByName() == Meaning.PUT
                    ? List.<Value.Call>of()
                    : resolver.dependentsIn(read.place().method()).of(read.place(), Value.Call.class)) {
                boolean edits = Values.same(holderOf(user), read)
                        && (Term.EDITING.starts(user.name()) || SourceCalls.consumes(user))
                        && (read.meaningByName() != Meaning.NONE || Term.CONSUMING.isIn(user.name()));
                boolean putBack = puts().anyMatch(put -> Values.same(put, user))
                        && new CacheRead(resolver, read.place()).mayRunOnHit(user.place())
                        && readers.values().isMadeFrom(user.argument(1), call -> Values.same(call, read));
                if ((edits || putBack)
                        && !readers.calls().writesToSource(user.place().method())) {
                    return Optional.of(
                            Verdict.of(Kind.STATE, user.place().location(), "an entry is changed in the cache alone"));
                }
            }
        }
        return Optional.empty();
    }

    /** In {@code rooms.get(id).getTags().add(tag)}, the look-up. */
    private static Value holderOf(Value.Call edit) {
        Value at = Values.bare(edit.receiver());
        while (at instanceof Value.Call getter
                && getter.arguments().isEmpty()
                && getter.name().startsWith("get")) {
            at = Values.bare(getter.receiver());
        }
        return at;
    }

    /** A named cache that {@code @CachePut} fills with what was neither loaded nor saved, or whose miss only acts. */
    private Optional<Verdict> keptByAnnotation(List<String> own) {
        return annotated(own)
                .filter(each -> each.method().hasBody())
                .filter(this::keepsOnlyCopy)
                .findFirst()
                .map(each -> Verdict.of(
                        Kind.LIKELY_STATE,
                        each.location(),
                        each.loads()
                                ? "on a miss, " + each.method() + " does more than read"
                                : "what " + each.method() + " puts there is kept nowhere else"));
    }

    private Stream<CacheMethod> annotated(List<String> caches) {
        return caches.isEmpty()
                ? Stream.empty()
                : SpringCaching.around(use.method(), resolver).methods(TypeGroup.NAMED_CACHE).stream()
                        .filter(each -> caches.contains(each.cache()));
    }

    private boolean keepsOnlyCopy(CacheMethod annotated) {
        SourceCalls source = readers.calls();
        List<Value.Call> made = resolver.trace(annotated.method()).calls();
        if (made.stream().anyMatch(source::isQuery)) {
            return false;
        }
        return annotated.loads()
                ? made.stream().anyMatch(call -> source.actIn(call).isPresent())
                : made.stream().allMatch(call -> call.access() == Value.Access.IMPLICIT || !source.leavesProcess(call))
                        && !source.writesToSource(annotated.method());
    }

    private Optional<Verdict> loaded(List<String> own) {
        if (readings.isEmpty() || readings.get(0).habit() != Habit.LOADS) {
            return Optional.empty();
        }
        List<Finding.Related> doubts = new ArrayList<>();
        readings.forEach(reading -> reading.unproven().ifPresent(doubts::add));
        puts().filter(put -> readers.values().loadsIn(put.argument(1)).isEmpty()
                        && !isPromoted(put)
                        && !readers.calls().writesToSource(put.place().method()))
                .forEach(put -> doubts.add(new Finding.Related(
                        put.place().location(),
                        "what " + put.place().method() + " stores is not shown to be kept anywhere else")));
        word(Weight.PLAIN, "the cache's name", own).ifPresent(word -> doubts.addAll(word.reasons()));
        return Optional.of(new Verdict(
                doubts.isEmpty() ? Kind.PROVEN_CACHE : Kind.LIKELY_CACHE,
                List.of(readings.get(0).reason()),
                doubts));
    }

    /** {@code local.put(key, redis.get(key))} on a miss: the next miss finds it there again, or loads it. */
    private boolean isPromoted(Value.Call put) {
        return Values.bare(put.argument(1)) instanceof Value.Call source
                && readers.calls().readsRedis(source)
                && calls.stream()
                        .anyMatch(read -> read.meaningByName() == Meaning.PEEK
                                && read.place().method().equals(put.place().method())
                                && new CacheRead(resolver, read.place()).sideOf(put.place()) == CacheRead.Side.MISS);
    }

    private Optional<Verdict> loadedByAnnotation(List<String> own) {
        return annotated(own)
                .filter(each -> each.loads()
                        && !new CacheAnnotations(resolver).isOpened(each.cache())
                        && names.lexicon()
                                .find(Weight.STRONG, List.of(each.method().name()))
                                .isEmpty())
                .findFirst()
                .map(each -> new Verdict(
                        Kind.LIKELY_CACHE,
                        List.of(new Finding.Related(each.location(), "a miss runs " + each.method() + " again")),
                        List.of(new Finding.Related(
                                use.place().location(), "code that cannot be seen may use " + each.cache() + " too"))));
    }

    private Optional<Verdict> neverLoaded(List<String> types) {
        if (!readings.isEmpty()
                && (readings.get(0).showsState() || readings.get(0).habit() == Habit.DOES_WITHOUT)) {
            return Optional.of(new Verdict(Kind.STATE, List.of(readings.get(0).reason()), List.of()));
        }
        boolean refilled = readings.stream().anyMatch(reading -> reading.habit() == Habit.REFILLS);
        boolean live = !types.isEmpty() && TypeGroup.LIVE_STATE.has(types.get(types.size() - 1));
        boolean byHand = puts().findAny().isPresent()
                && puts().allMatch(put ->
                        readers.values().loadsIn(put.argument(1)).isEmpty()
                                && (readers.values().isBlank(put.argument(1))
                                        || (Values.bare(put.argument(1)) instanceof Value.Call made
                                                && Term.BUILDING.has(made.name()))));
        return Optional.of(Verdict.of(
                        Kind.LIKELY_STATE,
                        use.place().location(),
                        live ? "it holds flags, counters or locks" : "all that is put in it is made on the spot"))
                .filter(any -> !refilled && (live || byHand));
    }
}
