package dev.cachelint.engine.analysis.spring;

import dev.cachelint.engine.knowledge.DurationText;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.program.Applications;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.ConfiguredValue;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Expr;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the TTLs of one module's configuration files that take effect as they are written. */
public final class FrameworkTtls {
    private static final Pattern SPEC_TTL = Pattern.compile("(?:^|,)\\s*expireAfterWrite\\s*=\\s*([^,\\s]+)");

    private static final List<String> SWITCHES = Stream.of(TypeGroup.CACHING_SWITCH, TypeGroup.JETCACHE_SWITCH)
            .flatMap(group -> group.simpleNames().stream())
            .toList();

    private final Resolver resolver;
    private final Path module;
    private final SpringCaching caching;
    private final List<FrameworkTtl> found = new ArrayList<>();

    private FrameworkTtls(Resolver resolver, Path module) {
        this.resolver = resolver;
        this.module = module;
        this.caching = new SpringCaching(resolver, module);
    }

    /** Whether the file may turn caching on. */
    public static boolean mayEnable(SourceFile file) {
        return file.vocabulary().mentionsAny(SWITCHES);
    }

    /** Those that an annotation such as {@code @EnableCaching} on this class puts to work. */
    public static List<FrameworkTtl> enabledBy(SourceType type, Resolver resolver) {
        boolean spring = TypeGroup.CACHING_SWITCH.isOn(type.declaration().modifiers());
        boolean jetCache = TypeGroup.JETCACHE_SWITCH.isOn(type.declaration().modifiers());
        Applications applications = resolver.applications();
        List<FrameworkTtl> all = new ArrayList<>();
        for (Path module :
                spring || jetCache ? applications.configuring(applications.moduleOf(type.file())) : List.<Path>of()) {
            FrameworkTtls ttls = new FrameworkTtls(resolver, module);
            if (spring && !ttls.caching.hasOwnManager()) {
                ttls.addSpring(KnownProperty.REDIS_TTL, CacheProvider.REDIS);
                ttls.addSpring(KnownProperty.CAFFEINE_SPEC, CacheProvider.CAFFEINE);
            }
            if (jetCache && ttls.caching.beansOf(TypeGroup.JETCACHE_SETUP).isEmpty()) {
                ttls.addJetCache(KnownProperty.JETCACHE_REMOTE_TTL, false);
                ttls.addJetCache(KnownProperty.JETCACHE_LOCAL_TTL, true);
            }
            all.addAll(ttls.found);
        }
        return all;
    }

    private List<ConfiguredValue> own(KnownProperty property) {
        return property.names().stream()
                .flatMap(name -> resolver.program().configuration().values(module, name).stream())
                .toList();
    }

    private void addSpring(KnownProperty property, CacheProvider provider) {
        for (ConfiguredValue value : own(property)) {
            if (caching.picks(provider, value.profile())
                    && (provider != CacheProvider.REDIS
                            || caching.beansOf(TypeGroup.REDIS_CACHE_DEFAULTS).isEmpty())
                    && !isInjected(property)) {
                List<CacheMethod> served = caching.methods(TypeGroup.CACHEABLE).stream()
                        .filter(use ->
                                (provider != CacheProvider.REDIS || !caching.isGuarded(use.cache(), value.profile()))
                                        && !caching.isCustomized(use.cache()))
                        .toList();
                if (provider == CacheProvider.REDIS) {
                    add(property, value, value.text(), served);
                } else {
                    value.text()
                            .map(SPEC_TTL::matcher)
                            .filter(Matcher::find)
                            .ifPresent(option -> add(property, value, Optional.of(option.group(1)), served));
                }
            }
        }
    }

    /** Java that reads the value gets the finding, where it can be mended. */
    private boolean isInjected(KnownProperty property) {
        return caching.filesMentioning(TypeGroup.INJECTED_SETTING.simpleNames()).stream()
                .anyMatch(file ->
                        property.names().stream().anyMatch(name -> file.text().contains("${" + name)));
    }

    private void addJetCache(KnownProperty property, boolean local) {
        for (ConfiguredValue value : own(property)) {
            add(
                    property,
                    value,
                    value.text(),
                    caching.methods(TypeGroup.JETCACHE_CACHED).stream()
                            .filter(use -> takesDefault(use, value.name().get(2), local))
                            .toList());
        }
    }

    /** Whether a {@code @Cached} has a tier in this area, and leaves that tier's expiry to it. */
    private boolean takesDefault(CacheMethod use, String area, boolean local) {
        Map<String, Expr> given = use.annotation().values();
        String tiers = given.containsKey("cacheType")
                ? given.get("cacheType").span().of(use.method().file().text())
                : "REMOTE";
        return area.equals(
                        given.containsKey("area")
                                ? new CacheAnnotations(resolver)
                                        .text(use.method().owner(), given.get("area"))
                                : "default")
                && !tiers.endsWith(local ? "REMOTE" : "LOCAL")
                && !given.containsKey("expire")
                && !(local && given.containsKey("localExpire"));
    }

    /** An empty value, zero or less means that entries never expire. */
    private void add(KnownProperty property, ConfiguredValue value, Optional<String> text, List<CacheMethod> served) {
        if (!served.isEmpty() && expires(text)) {
            found.add(new FrameworkTtl(property, value, text.flatMap(known -> DurationText.millis(known, 1)), served));
        }
    }

    public static boolean expires(Optional<String> ttl) {
        return ttl.isEmpty()
                || (!ttl.get().isEmpty() && DurationText.millis(ttl.get(), 1).orElse(1.0) > 0);
    }
}
