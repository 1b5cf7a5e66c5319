package dev.cachelint.engine.rule.random;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A clock's remainder that stands in for a random number. */
public final class ClockModuloJitter implements Rule {

    private static final List<String> REMAINDERS = LibraryFacts.BUILT_IN.namesOf(Meaning.REMAINDER);

    private static final Set<Meaning> TIME_ARITHMETIC = EnumSet.of(
            Meaning.SAME,
            Meaning.LENGTH,
            Meaning.PLUS,
            Meaning.MINUS,
            Meaning.CONVERT_FROM,
            Meaning.MAX,
            Meaning.MIN,
            Meaning.ABS);

    private final Facts facts;
    private final Memo<SourceType, Set<Place>> bucketing;

    public ClockModuloJitter(Facts facts) {
        this.facts = facts;
        this.bucketing = facts.resolver().revisions().memo(this::findBucketing);
    }

    /** A remainder matters only under a telling name, or in a pause. */
    @Override
    public boolean startsFrom(SourceFile file) {
        String text = hasRemainder(file) ? file.text().toLowerCase(Locale.ROOT) : "";
        return Stream.concat(Term.SPREAD.words().stream(), Term.SLEEPING.words().stream())
                .anyMatch(text::contains);
    }

    private static boolean hasRemainder(SourceFile file) {
        return file.vocabulary().mentions(Vocabulary.REMAINDER)
                || file.vocabulary().mentionsAny(REMAINDERS);
    }

    @Override
    public void check(Method method, Findings findings) {
        for (Spread spread : Spread.in(method, facts)) {
            if (spread.draw().kind() == Draw.Kind.CLOCK) {
                report(spread.draw(), List.of(spread.use()), findings);
            }
        }
        if (!hasRemainder(method.file())) {
            return;
        }
        Trace trace = facts.resolver().trace(method);
        checkNamed(method.name(), trace.result(), method, findings);
        for (Trace.Store store : trace.stores()) {
            if (store.isField() || !isUsedOtherwise(store, trace)) {
                checkNamed(store.name(), store.value(), method, findings);
            }
        }
    }

    private void checkNamed(String name, Value value, Method method, Findings findings) {
        if (!Term.SPREAD.isIn(name) || Term.SLOT.isIn(name)) {
            return;
        }
        for (Draw draw : facts.amounts().of(value).draws()) {
            if (draw.kind() == Draw.Kind.CLOCK
                    && isMadeFor(method, draw.place().method())
                    && !isBucketing(draw.place())) {
                report(draw, List.of(), findings);
            }
        }
    }

    /** An "offset" that is handed to {@code Math.sin} or {@code substring} is no TTL. */
    private boolean isUsedOtherwise(Trace.Store local, Trace trace) {
        Predicate<Value> isLocal =
                part -> part instanceof Value.Named named && Values.same(named.value(), local.value());
        return Term.AMBIGUOUS_SPREAD.isIn(local.name())
                && Words.of(local.name()).stream().filter(Term.SPREAD::has).count() == 1
                && trace.calls().stream()
                        .filter(call -> call.arguments().stream().anyMatch(given -> Values.contains(given, isLocal)))
                        .anyMatch(call -> !mayTakeTime(call));
    }

    private boolean mayTakeTime(Value.Call call) {
        return !facts.operations().at(call.place()).isEmpty()
                || Term.SPREAD.isIn(call.name())
                || Term.PAUSING.isIn(call.name())
                || TIME_ARITHMETIC.contains(facts.resolver().library(call).meaning())
                || call.arguments().stream().map(facts.resolver()::kindOf).anyMatch(Role.Kind.UNIT::equals);
    }

    /** A name speaks for its method's own remainders, and for those of the class's private helpers. */
    private static boolean isMadeFor(Method user, Method maker) {
        return maker.equals(user)
                || (maker.isPrivate() && maker.owner().equals(user.owner()) && !Term.SLOT.isIn(maker.name()));
    }

    private boolean isBucketing(Place remainder) {
        return bucketing.of(remainder.method().owner()).contains(remainder);
    }

    /** The remainders that a class uses to round a time down, or to pick a slot. */
    private Set<Place> findBucketing(SourceType type) {
        List<Value> uses = new ArrayList<>();
        for (Method method : type.code()) {
            Trace trace = facts.resolver().trace(method);
            uses.addAll(trace.indexes());
            for (Value.Arithmetic sum : trace.arithmetic()) {
                if (facts.amounts().arithmetic().aligns(sum)) {
                    uses.add(sum.right());
                } else if (sum.operator() == Operator.REMAINDER
                        && Term.SIZE.has(Values.nameOf(Values.bare(sum.right())))) {
                    uses.add(sum);
                }
            }
            trace.calls().stream()
                    .filter(call -> call.meaningByName() == Meaning.PICK
                            || call.meaningByName() == Meaning.LOOK_UP
                            || Term.PICKING.has(call.name()))
                    .forEach(call -> uses.addAll(call.arguments()));
        }
        return uses.stream()
                .flatMap(use -> facts.amounts().of(use).draws().stream())
                .map(Draw::place)
                .collect(Collectors.toSet());
    }

    private static void report(Draw draw, List<Finding.Related> related, Findings findings) {
        findings.report(
                RuleId.CLOCK_MODULO_JITTER,
                draw.place(),
                "This remainder of a clock reading is not random. Whatever runs at the same moment gets the same number, and so stays together.",
                "Use ThreadLocalRandom.current().nextLong(n). For a TTL use Ttl.atLeast(base, spread), and for a retry Backoff.exponential().",
                related,
                context -> new ClockFix(context).of(draw.place()));
    }
}
