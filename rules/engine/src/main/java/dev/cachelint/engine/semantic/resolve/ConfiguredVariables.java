package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.DurationText;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.knowledge.Units;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.ConfiguredValue;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the configuration files give to a field or parameter, through {@code @Value} or a bound prefix. */
public record ConfiguredVariables(Resolver resolver) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^:${}*]+)");

    Value of(Field field, Value initial) {
        return TypeGroup.INJECTED_SETTING
                .on(field.variable().modifiers())
                .map(injection -> injected(field.owner(), field.variable(), injection))
                .orElseGet(() -> field.isStatic() ? initial : bound(field.owner(), field.variable(), initial));
    }

    /** A setter may carry the annotation for its parameter. */
    public Value of(Method method, Variable parameter) {
        return TypeGroup.INJECTED_SETTING
                .on(parameter.modifiers())
                .or(() -> TypeGroup.INJECTED_SETTING.on(method.declaration().modifiers()))
                .map(injection -> injected(method.owner(), parameter, injection))
                .orElseGet(() -> bound(method.owner(), parameter, Value.UNKNOWN));
    }

    /** For a variable with an annotation such as {@code @Value("${cache.ttl:60}")}. */
    private Value injected(SourceType owner, Variable variable, Annotation injection) {
        String template = text(owner, injection.values().get("value"));
        Matcher name = PLACEHOLDER.matcher(template);
        if (!name.find()) {
            return Value.UNKNOWN;
        }
        Configuration configuration = resolver.program().configuration();
        String property = name.group(1).strip();
        boolean wanted = name.reset()
                .results()
                .allMatch(each -> isWanted(owner, variable, each.group(1).strip()));
        List<Path> modules = wanted
                ? valuesOf(owner, property).stream()
                        .map(value -> resolver.applications().moduleOf(value.file()))
                        .distinct()
                        .toList()
                : List.of();
        if (modules.isEmpty()) {
            // The 60 of ${cache.ttl:60}, or of ${cache.ttl:${ttl:60}}.
            String fallback = template.replaceFirst("^(?:\\$\\{[^:{}]*:)+([^{}]*)}+$", "$1");
            return fallback.equals(template) ? Value.UNKNOWN : converted(owner, variable, fallback);
        }
        return anyOf(
                owner, variable, modules.stream().flatMap(module -> configuration.resolve(module, template).stream()));
    }

    /** For a variable of a class with {@code @ConfigurationProperties}, or of a class nested in one. */
    private Value bound(SourceType owner, Variable variable, Value initial) {
        List<ConfiguredValue> values = prefixOf(owner, new HashSet<>())
                .map(prefix -> prefix + "." + variable.name())
                .filter(property -> isWanted(owner, variable, property))
                .map(property -> valuesOf(owner, property))
                .orElse(List.of());
        return values.isEmpty()
                ? initial
                : anyOf(owner, variable, values.stream().map(ConfiguredValue::text));
    }

    private List<ConfiguredValue> valuesOf(SourceType owner, String property) {
        return resolver.applications().valuesFor(resolver.applications().moduleOf(owner.file()), property);
    }

    private Optional<String> prefixOf(SourceType type, Set<SourceType> inner) {
        Optional<Annotation> binding =
                TypeGroup.BOUND_SETTINGS.on(type.declaration().modifiers());
        if (binding.isPresent()) {
            Map<String, Expr> given = binding.get().values();
            return Optional.of(text(type, given.getOrDefault("prefix", given.get("value"))))
                    .filter(prefix -> !prefix.isEmpty());
        }
        if (type.outer() == null || !inner.add(type)) {
            return Optional.empty();
        }
        // Two fields of one class would give it two prefixes.
        List<Field> holders = Stream.iterate(type.outer(), Objects::nonNull, SourceType::outer)
                .flatMap(outer -> Stream.concat(Stream.of(outer), outer.nestedTypes().stream()))
                .distinct()
                .flatMap(holder -> holder.fields().stream())
                .filter(field -> !field.isStatic()
                        && field.type().equals(type)
                        && !field.owner().equals(type))
                .toList();
        return holders.size() != 1
                ? Optional.empty()
                : prefixOf(holders.get(0).owner(), inner)
                        .map(prefix -> prefix + "." + holders.get(0).name());
    }

    private String text(SourceType scope, @Nullable Expr written) {
        if (written instanceof Expr.Binary joined) {
            return text(scope, joined.left()) + text(scope, joined.right());
        }
        return written != null
                        && resolver.core(resolver.trace(Method.evaluating(scope, "value", TypeRef.INFERRED, written))
                                        .result())
                                instanceof Value.Constant constant
                ? String.valueOf(constant.value())
                : "";
    }

    /** Only numbers, lengths and key prefixes are looked up, so no other value can reach a report. */
    private static boolean isWanted(SourceType owner, Variable variable, String property) {
        Type type = owner.resolve(variable.type());
        if (!type.is(TypeGroup.TEXT)) {
            return type.is(TypeGroup.NUMBER) || type.is(TypeGroup.DURATION);
        }
        return !Term.SECRET.isIn(property)
                && (Term.PREFIX.isIn(property)
                        || Term.SPREAD.ends(property)
                        || (Term.CACHE_STORE.isIn(property) && Term.KEY_NAMING.isIn(property))
                        || KnownProperty.APPLICATION_NAME.names().contains(property));
    }

    /** Each profile may give another value. As a setting's fallback, a second setting says that files gave it. */
    private Value anyOf(SourceType owner, Variable variable, Stream<Optional<String>> texts) {
        return new Value.Setting(
                variable.name(),
                texts.distinct()
                        .map(text -> text.map(known -> converted(owner, variable, known))
                                .orElse(Value.UNKNOWN))
                        .reduce((one, other) -> new Value.Choice(Value.UNKNOWN, one, other))
                        .orElse(Value.UNKNOWN));
    }

    private Value converted(SourceType owner, Variable variable, String text) {
        if (!owner.resolve(variable.type()).is(TypeGroup.DURATION)) {
            return new Value.Constant(text);
        }
        Optional<Double> bare = TypeGroup.DURATION_UNIT
                .on(variable.modifiers())
                .map(unit -> unit.values().get("value"))
                .map(unit -> Units.named(Words.last(unit.span().of(owner.file().text()))));
        return DurationText.millis(text, bare.orElse(1.0))
                .filter(Double::isFinite)
                .<Value>map(millis -> new Value.Constant(Math.round(millis)))
                .orElse(Value.UNKNOWN);
    }
}
