package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.spring.CacheMethod;
import dev.cachelint.engine.analysis.spring.CacheProvider;
import dev.cachelint.engine.analysis.spring.FrameworkTtls;
import dev.cachelint.engine.analysis.spring.SpringCaching;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Applications;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Annotation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** CacheWithoutExpiry for {@code @Cacheable} on Redis: once, at the manager or else at {@code @EnableCaching}. */
public record UnexpiringSpringCache(Facts facts) implements Rule {
    @Override
    public boolean startsFrom(SourceFile file) {
        return FrameworkTtls.mayEnable(file);
    }

    @Override
    public void check(SourceType type, Findings findings) {
        Optional<Annotation> enabling =
                TypeGroup.CACHING_SWITCH.on(type.declaration().modifiers());
        if (enabling.isEmpty()) {
            return;
        }
        SpringCaching caching = new SpringCaching(
                facts.resolver(), facts.resolver().applications().moduleOf(type.file()));
        if (mayExpire(caching)) {
            return;
        }
        List<Method> managers = caching.managers();
        for (Method manager : managers) {
            // Of several managers, one that no condition chooses may serve no annotation.
            if (managers.size() == 1 || isConditional(manager)) {
                redisManagerIn(manager)
                        .ifPresent(place -> report(place.location(), manager.toString(), caching, findings));
            }
        }
        if (managers.isEmpty() && isFirstSwitch(type, caching) && caching.picks(CacheProvider.REDIS, "")) {
            if (!isConfigured(caching)) {
                report(new Location(type.file(), enabling.get().span()), type.simpleName(), caching, findings);
                return;
            }
            for (Method bean : caching.beansOf(TypeGroup.REDIS_CACHE_DEFAULTS)) {
                facts.resolver().trace(bean).calls().stream()
                        .filter(call -> facts.resolver().receiverType(call).is(TypeGroup.REDIS_CACHE_DEFAULTS))
                        .findFirst()
                        .ifPresent(call -> report(call.place().location(), bean.toString(), caching, findings));
            }
        }
    }

    /** Spring Boot applies that TTL only to a manager and a configuration that it makes itself. */
    private static boolean isConfigured(SpringCaching caching) {
        return caching.values(KnownProperty.REDIS_TTL).stream().anyMatch(ttl -> FrameworkTtls.expires(ttl.text()));
    }

    /** Whether Java sets a TTL anywhere, or one could be set where this run cannot look. The cheap tests come first. */
    private boolean mayExpire(SpringCaching caching) {
        Program program = facts.resolver().program();
        return !caching.filesMentioning(Term.SETTING_CACHE_TTL.words()).isEmpty()
                || caching.filesMentioning(TypeGroup.CACHEABLE.simpleNames()).isEmpty()
                || !program.isComplete()
                || program.configuration().hasUnseenModules()
                || caching.hasUnseenSettings()
                || caching.hasClassOf(TypeGroup.ANY_CACHE_MANAGER)
                || caching.hasClassOf(TypeGroup.CACHE_WRITER);
    }

    private boolean isFirstSwitch(SourceType type, SpringCaching caching) {
        Applications applications = facts.resolver().applications();
        return caching.filesMentioning(TypeGroup.CACHING_SWITCH.simpleNames()).stream()
                .filter(file -> applications.moduleOf(file).equals(applications.moduleOf(type.file())))
                .flatMap(file -> facts.resolver().program().typesIn(file).stream())
                .filter(each -> TypeGroup.CACHING_SWITCH.isOn(each.declaration().modifiers()))
                .findFirst()
                .equals(Optional.of(type));
    }

    private static boolean isConditional(Method bean) {
        return TypeGroup.CONDITION.isOn(bean.declaration().modifiers())
                || TypeGroup.CONDITION.isOn(bean.owner().declaration().modifiers());
    }

    /** Where {@code RedisCacheManager.builder(...)} or {@code new RedisCacheManager(...)} stands. */
    private Optional<Place> redisManagerIn(Method bean) {
        Trace trace = facts.resolver().trace(bean);
        return Stream.concat(
                        trace.creations().stream()
                                .filter(made -> made.type().is(TypeGroup.CACHE_MANAGER))
                                .map(Value.Creation::place),
                        trace.calls().stream()
                                .filter(call -> Stream.of(TypeGroup.CACHE_MANAGER, TypeGroup.MANAGER_BUILDER)
                                        .anyMatch(facts.resolver().receiverType(call)::is))
                                .map(Value.Call::place))
                .findFirst();
    }

    private void report(Location location, String member, SpringCaching caching, Findings findings) {
        List<CacheMethod> growing = caching.methods(TypeGroup.CACHEABLE).stream()
                .filter(use -> use.hasManyKeys() && !use.cache().isEmpty() && !caching.isGuarded(use.cache(), ""))
                .toList();
        List<String> names = growing.stream().map(CacheMethod::cache).distinct().toList();
        if (!growing.isEmpty()) {
            findings.report(
                    RuleId.CACHE_WITHOUT_EXPIRY,
                    location,
                    member,
                    "Nothing sets a TTL for " + Phrases.caches(names) + " in Redis"
                            + (isConfigured(caching)
                                    ? ": with this bean, Spring Boot ignores the one in the configuration file. "
                                    : ". ")
                            + CacheWithoutExpiry.GROWS,
                    Phrases.setting(KnownProperty.REDIS_TTL, names, "1h"),
                    List.of(new Finding.Related(
                            growing.get(0).location(),
                            "entries are written by " + growing.get(0).method())));
        }
    }
}
