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
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import java.util.ArrayList;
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
    private final Memo<Operation, List<Use>> uses;
    private final Names names;
    private final Readers readers;
    private final Supplier<Optional<Location>> expiryListener;
    private final Memo<Operation, Verdict> verdicts;
    private final Families families;

    public Verdicts(Resolver resolver, Keys keys, Operations operations, Subclasses subclasses, Knowledge knowledge) {
        this.subclasses = subclasses;
        this.resolver = resolver;
        this.operations = operations;
        this.knowledge = knowledge;
        this.uses = resolver.revisions().memo(this::findUses);
        this.verdicts = resolver.revisions().memo(this::decide);

        this.names = new Names(resolver, keys, new Lexicon(knowledge.deadlineWords()));
        SourceCalls calls = new SourceCalls(resolver, operations);
        this.readers = new Readers(resolver, calls, new StoredValues(resolver, calls), new ReadProofs(resolver, calls));
        this.expiryListener =
                resolver.revisions().once(() -> resolver.revisions().watch(this::findExpiryListener));
        this.families = new Families(readers, keys, operations);
    }

    /** A TTL chosen in a wrapper may serve several kinds of key. Of one kind, a caller that shows state speaks. */
    public List<Use> usesOf(Operation site) {
        return uses.of(site);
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
        return verdicts.of(operation);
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

    public KeyFamily familyOf(Operation operation) {
        return families.of(operation);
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
