package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Attributes;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** FixedTtl where an annotation holds the TTL: JetCache's, or one of the project's own that an aspect reads. */
public record AnnotatedTtl(Facts facts) implements Rule {
    private static final String JETCACHE = "JetCacheAnnotation";

    static boolean isChosenByAnnotation(Operation site) {
        return site.ttl() != null && site.ttl().attribute() != null;
    }

    @Override
    public void check(Method method, Findings findings) {
        for (Annotation annotation : method.declaration().modifiers().annotations()) {
            jetCache(annotation, method, findings);
        }
        for (Operation site : facts.operations().in(method)) {
            Method attribute = site.ttl() == null ? null : site.ttl().attribute();
            if (attribute != null
                    && site.choosesTtl()
                    && FixedTtl.isFixed(site)
                    && facts.verdicts().usesOf(site).stream().anyMatch(use -> use.showsLoad())) {
                facts.amounts().attributes().uses(attribute).forEach(use -> own(use, site, findings));
            }
        }
    }

    @Override
    public void check(Field field, Findings findings) {
        for (Annotation annotation : field.variable().modifiers().annotations()) {
            jetCache(
                    annotation,
                    Method.evaluating(
                            field.owner(), field.name(), field.variable().type(), new Expr.Other(annotation.span())),
                    findings);
        }
    }

    private void own(Attributes.Use use, Operation site, Findings findings) {
        if (!facts.amounts().of(use.value()).isNever()
                && !Values.implies(site.command().condition(), (test, wanted) -> isSwitchedOff(use, test, wanted))
                && isCache(use.annotation(), use.annotated(), Double.NaN, findings)) {
            findings.report(
                    use.annotated().parameters().isEmpty() ? RuleId.FIXED_SINGLE_KEY_TTL : RuleId.FIXED_TTL,
                    new Location(use.annotated().file(), use.annotation().span()),
                    use.annotated(),
                    "Every key that @" + use.annotation().simpleName() + " caches here gets the same TTL. "
                            + FixedTtl.TOGETHER,
                    "In " + site.method() + ", draw a TTL for each write: Ttl.atMost(duration).next().",
                    Findings.and(site.place(), "written by " + site.method(), Findings.wrapperPath(site)));
        }
    }

    /** Whether a flag of this annotation, such as {@code evict = true}, keeps the aspect from its write. */
    private boolean isSwitchedOff(Attributes.Use use, Value test, boolean wanted) {
        Method flag =
                test instanceof Value.Call call ? facts.resolver().callees().declared(call) : null;
        return flag != null
                && flag.owner().is(TypeDecl.Kind.ANNOTATION)
                && facts.amounts().attributes().uses(flag).stream()
                        .anyMatch(own -> own.annotation().equals(use.annotation())
                                && own.annotated().equals(use.annotated())
                                && facts.amounts()
                                        .conditions()
                                        .truth(own.value())
                                        .equals(Optional.of(!wanted)));
    }

    private void jetCache(Annotation annotation, Method annotated, Findings findings) {
        SourceType scope = annotated.owner();
        Value expire = annotation.values().containsKey("expire")
                ? facts.amounts().attributes().value(scope, annotation, "expire")
                : null;
        if (expire == null
                || !facts.resolver()
                        .clients()
                        .groups(scope.resolve(new TypeRef(annotation.name(), List.of())))
                        .contains(JETCACHE)) {
            return;
        }
        Value unit = facts.amounts().attributes().value(scope, annotation, "timeUnit");
        Value tier = facts.amounts().attributes().value(scope, annotation, "cacheType");
        Amount ttl = facts.amounts()
                .of(expire)
                .counting(unit == null ? 1_000 : facts.amounts().unit(unit));
        if (ttl.isFixed()
                && !ttl.isNever()
                && isCache(annotation, annotated, ttl.isKnown() ? ttl.range().min() : Double.NaN, findings)) {
            RuleId rule = tier != null && Term.LOCAL_TIER.has(Values.nameOf(tier))
                    ? RuleId.FIXED_LOCAL_TTL
                    : annotated.isCallable() && annotated.parameters().isEmpty()
                            ? RuleId.FIXED_SINGLE_KEY_TTL
                            : RuleId.FIXED_TTL;
            findings.report(
                    rule,
                    new Location(annotated.file(), annotation.span()),
                    annotated,
                    "Every entry of this cache gets " + Phrases.length(ttl) + ". " + FixedTtl.TOGETHER,
                    "An annotation cannot draw a TTL. Write with cache.put(key, value, Ttl.atMost(duration).nextMillis(), MILLISECONDS), or use the guarded cache.",
                    List.of());
        }
    }

    private boolean isCache(Annotation annotation, Method annotated, double millis, Findings findings) {
        List<String> names = new ArrayList<>(annotated.isCallable() ? List.of() : List.of(annotated.name()));
        for (String member : annotation.values().keySet()) {
            Value value = facts.amounts().attributes().value(annotated.owner(), annotation, member);
            // An aspect may name the lock that guards its load.
            if (value != null && !Term.LOCK.isIn(member)) {
                Key text = facts.keys().of(value);
                names.add(text.pattern());
                names.addAll(text.names());
            }
        }
        Verdict verdict = facts.verdicts().ofAnnotated(names, annotated);
        findings.declare(new Location(annotated.file(), annotation.span()), annotated.toString(), millis, verdict);
        return verdict.isCache();
    }
}
