package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.analysis.operation.Subclasses;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.finding.Verdict.Kind;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.knowledge.Lexicon;
import dev.cachelint.engine.knowledge.Lexicon.Weight;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.Lazy;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Cache or deadline: if this entry vanished early, would anything happen but a reload? */
public final class Verdicts {
    static final String NO_SIGN = "nothing shows state or a deadline";

    /** One kind of key that a TTL is used for, and the caller that shows best what it is. */
    public record Use(Operation operation, Verdict verdict) {
        /** Whether anything but the lack of signs speaks for a cache. */
        public boolean showsLoad() {
            return verdict.isCache() && !verdict.reasons().get(0).note().equals(NO_SIGN);
        }
    }

    private final Resolver resolver;
    private final Operations operations;
    private final Subclasses subclasses;
    private final Knowledge knowledge;
    private final Map<Operation, List<Use>> uses = new HashMap<>();
    private final Names names;
    private final Readers readers;
    private final Supplier<Optional<Location>> expiryListener;
    private final Map<Operation, Verdict> verdicts = new HashMap<>();
    private final Map<Object, KeyFamily> families = new HashMap<>();
    private final Map<Operation, Map<Object, List<Operation>>> callersByKind = new HashMap<>();

    public Verdicts(Resolver resolver, Keys keys, Operations operations, Subclasses subclasses, Knowledge knowledge) {
        this.subclasses = subclasses;
        this.resolver = resolver;
        this.operations = operations;
        this.knowledge = knowledge;
        this.names = new Names(resolver, keys, new Lexicon(knowledge.deadlineWords()));
        SourceCalls calls = new SourceCalls(resolver, operations);
        this.readers = new Readers(resolver, calls, new StoredValues(resolver, calls), new ReadProofs(resolver, calls));
        this.expiryListener = new Lazy<>(this, this::findExpiryListener);
    }

    /** A TTL chosen in a wrapper may serve several kinds of key. Of one kind, a caller that shows state speaks. */
    public List<Use> usesOf(Operation site) {
        return uses.computeIfAbsent(site, this::findUses);
    }

    private List<Use> findUses(Operation site) {
        List<Operation> all = new ArrayList<>(site.effect().configures() ? List.of() : subclasses.variantsOf(site));
        boolean general = all.isEmpty();
        site.outermost().stream()
                .filter(use -> general
                        || (use.key().hasBusinessWord()
                                && !use.key().family().equals(site.key().family())))
                .forEach(all::add);
        Map<Object, Use> byKind = new LinkedHashMap<>();
        for (Operation operation : all) {
            String family = operation.key().family();
            byKind.merge(
                    family.isEmpty() || !operation.general().equals(operation) ? operation : family,
                    new Use(operation, of(operation)),
                    (one, other) -> rank(other) < rank(one) ? other : one);
        }
        return List.copyOf(byKind.values());
    }

    private static int rank(Use use) {
        return use.verdict.kind() == Kind.STATE
                ? 0
                : use.showsLoad() ? use.verdict.reviewReasons().isEmpty() ? 2 : 1 : use.verdict.isState() ? 3 : 4;
    }

    public Verdict of(Operation operation) {
        return verdicts.computeIfAbsent(operation, this::decide);
    }

    private Verdict decide(Operation operation) {
        Location here = operation.place().location();
        Amount ttl = operation.ttl();
        if (ttl != null && ttl.is(Amount.Trait.DELIBERATE)) {
            return Verdict.of(Kind.STATE, here, "its author made it exact");
        }
        if (operation.effect().configures()) {
            return declared(names.ofCache(operation), here)
                    .orElseGet(() -> new WholeCacheVerdict(operation, readers, names).decide());
        }
        Operation judged = fieldWriteBefore(operation).orElse(operation);
        return declared(List.of(operation.key().pattern()), here)
                .orElseGet(() -> new KeyVerdict(judged, familyOf(judged), readers.values(), names, expiryListener.get())
                        .decide());
    }

    /** The expiry of a hash's field is not its key's, so it follows no write; the field's own write speaks for it. */
    private Optional<Operation> fieldWriteBefore(Operation expire) {
        return expire.effect() != Effect.EXPIRE || expire.anyWrite() != null
                ? Optional.empty()
                : operations.in(expire.method()).stream()
                        .filter(write -> write.effect() == Effect.WRITE
                                && write.place().scope().equals(expire.place().scope())
                                && write.place().order() < expire.place().order()
                                && write.key().hasBusinessWord()
                                && !write.key().identity().equals(expire.key().identity())
                                && expire.key().pattern().startsWith(write.key().pattern()))
                        .findFirst();
    }

    /** The more exact pattern wins, and of two equal ones the deadline. */
    private Optional<Verdict> declared(List<String> spellings, Location where) {
        // Spring keeps the entries of a cache under "name::key".
        List<String> patterns = spellings.stream()
                .flatMap(name -> Stream.of(name, name + "::*"))
                .toList();
        String cache = patterns.stream()
                .flatMap(pattern -> knowledge.cacheKeys().covering(pattern).stream())
                .findFirst()
                .orElse("");
        String deadline = patterns.stream()
                .flatMap(pattern -> knowledge.deadlineKeys().touching(pattern).stream())
                .findFirst()
                .orElse("");
        return Optional.of(
                        cache.length() > deadline.length()
                                ? Verdict.of(Kind.PROVEN_CACHE, where, "the setting cache-keys lists " + cache)
                                : Verdict.of(Kind.STATE, where, "the setting deadline-keys lists " + deadline))
                .filter(any -> !cache.concat(deadline).isEmpty());
    }

    /** A key with no words of its own is known only to the methods on its way, and to the like-named keys of their class. */
    public KeyFamily familyOf(Operation operation) {
        String family = operation.key().family();
        if (!operation.general().equals(operation)) {
            return operation.key().hasBusinessWord()
                    ? families.computeIfAbsent(operation, absent -> familyInSubclass(operation))
                    : familyOf(operation.general());
        }
        List<Operation> everywhere = operations.onKeysLike(operation.key());
        if (operation.key().hasBusinessWord() && everywhere.contains(operation)) {
            return families.computeIfAbsent(
                    family,
                    absent -> new KeyFamily(readers, names.keys(), operations, outermost(everywhere.stream(), family)));
        }
        Stream<Operation> near = Stream.concat(
                operations.onSameKey(operation).stream(),
                family.isEmpty()
                        ? Stream.empty()
                        : everywhere.stream()
                                .filter(other -> operation.key().hasBusinessWord()
                                        || other.method()
                                                .owner()
                                                .equals(operation.method().owner())));
        return families.computeIfAbsent(
                List.of(operation.method(), operation.key().identity()),
                absent -> new KeyFamily(readers, names.keys(), operations, outermost(near, family)));
    }

    /** The base class's own operations, and those of the whole project on the keys that this subclass makes. */
    private KeyFamily familyInSubclass(Operation variant) {
        Operation general = variant.general();
        Stream<Operation> inherited = Stream.concat(
                operations.onSameKey(general).stream(),
                general.method().owner().code().stream()
                        .flatMap(method -> operations.in(method).stream())
                        .filter(other ->
                                other.key().pattern().equals(general.key().pattern())));
        String family = variant.key().family();
        List<Operation> members = new ArrayList<>();
        inherited.forEach(member -> {
            Map<Object, List<Operation>> sorted = callersByKind.computeIfAbsent(member, this::sortCallers);
            List<Operation> callers = new ArrayList<>(sorted.getOrDefault(family, List.of()));
            callers.addAll(sorted.getOrDefault(variant.runner(), List.of()));
            members.addAll(callers.isEmpty() ? List.of(member) : callers);
        });
        members.addAll(outermost(operations.onKeysLike(variant.key()).stream(), family));
        return new KeyFamily(
                readers, names.keys(), operations, members.stream().distinct().toList());
    }

    /** Each under its key's family, and under the class of each object that a call on its way is made on. */
    private Map<Object, List<Operation>> sortCallers(Operation member) {
        Map<Object, List<Operation>> sorted = new HashMap<>();
        for (Operation use : member.outermost()) {
            sorted.computeIfAbsent(use.key().family(), absent -> new ArrayList<>())
                    .add(use);
            for (Operation step : use.path()) {
                if (step.call() instanceof Value.Call call) {
                    sorted.computeIfAbsent(resolver.receiverType(call), absent -> new ArrayList<>())
                            .add(use);
                }
            }
        }
        return sorted;
    }

    private static List<Operation> outermost(Stream<Operation> members, String family) {
        return members.flatMap(member -> {
                    List<Operation> callers = member.outermost().stream()
                            .filter(use -> use.key().family().equals(family))
                            .toList();
                    return callers.isEmpty() ? Stream.of(member) : callers.stream();
                })
                .distinct()
                .toList();
    }

    /** For a cache that an annotation declares. On a method it loads on a miss by its nature. */
    public Verdict ofAnnotated(List<String> cacheNames, Method annotated) {
        Span span = annotated.declaration().span();
        Location here = new Location(
                annotated.file(),
                annotated.declaration().modifiers().annotations().stream()
                        .findFirst()
                        .map(Annotation::span)
                        .orElse(span));
        Lexicon lexicon = names.lexicon();
        Optional<String> word = lexicon.find(Weight.PLAIN, cacheNames)
                .or(() -> annotated.isCallable()
                        ? lexicon.find(Weight.STRONG, List.of(annotated.name()))
                        : lexicon.find(Weight.WEAK, cacheNames)
                                .or(() -> lexicon.find(
                                        Weight.STRONG, List.of(annotated.owner().simpleName()))));
        return declared(cacheNames, here)
                .or(() -> word.map(found -> Verdict.of(Kind.LIKELY_STATE, here, "a name has the word '" + found + "'")))
                .orElseGet(() -> {
                    if (!annotated.isCallable()) {
                        return Verdict.of(Kind.LIKELY_CACHE, here, NO_SIGN);
                    }
                    List<Finding.Related> doubts =
                            readers.proofs().unprovenCallIn(annotated).stream().toList();
                    return new Verdict(
                            doubts.isEmpty() ? Kind.PROVEN_CACHE : Kind.LIKELY_CACHE,
                            List.of(new Finding.Related(here, "a miss runs " + annotated + " again")),
                            doubts);
                });
    }

    /** What the code calls a whole cache, or nothing. */
    public String cacheName(Operation operation) {
        List<String> found = names.ofCache(operation);
        return found.isEmpty() ? "" : found.get(found.size() - 1);
    }

    private Optional<Location> findExpiryListener() {
        Stream<Location> named = TypeGroup.EXPIRY_LISTENER.simpleNames().stream()
                .flatMap(type ->
                        resolver.program().filesMentioning(type).stream().flatMap(file -> lastMention(file, type)));
        Stream<Location> subscribed = resolver.program().filesMentioning(TypeGroup.KEYSPACE_SUBSCRIBER).stream()
                .flatMap(file -> Term.EXPIRY_EVENT.words().stream()
                        .sorted()
                        .flatMap(channel -> lastMention(file, "__" + channel)));
        return Stream.concat(named, subscribed).findFirst();
    }

    private static Stream<Location> lastMention(SourceFile file, String word) {
        int at = Lexer.withoutComments(file.text()).lastIndexOf(word);
        return at < 0 ? Stream.empty() : Stream.of(new Location(file, new Span(at, at + word.length())));
    }
}
