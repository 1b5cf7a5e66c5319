package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a field holds. */
final class FieldValues {

    private final Resolver resolver;
    private final Set<Value> open = Values.identitySet();
    private final Memo<Field, Value> shared;

    FieldValues(Resolver resolver) {
        this.resolver = resolver;
        this.shared = resolver.revisions().memo(this::assignedAnywhere);
    }

    /** Null when it depends on an object that cannot be seen. */
    @Nullable
    Value of(Field field, Value owner) {
        if (field.isStatic()) {
            return shared.of(field);
        }
        Value object = resolver.core(owner);
        if (object instanceof Value.Choice choice) {
            return ofEither(field, choice);
        }
        if (object instanceof Value.Creation made && made.type() instanceof SourceType type) {
            Value assigned = constructed(field, type, made.arguments(), made, new HashSet<>());
            Method initializer = field.initializer();
            if (assigned == null && initializer != null && field.isFinal()) {
                assigned = resolver.trace(initializer).result();
            }
            if (assigned != null) {
                return new Value.Stored(field, assigned, false);
            }
        }
        if (object instanceof Value.Self self
                && self.exact()
                && self.type().methods(MethodDecl.CONSTRUCTOR).size() == 1) {
            Value assigned = constructed(
                    field,
                    self.type(),
                    outsideArguments(self.type().methods(MethodDecl.CONSTRUCTOR).get(0)),
                    self,
                    new HashSet<>());
            if (assigned != null) {
                return new Value.Stored(field, assigned, true);
            }
        }
        boolean bean = object instanceof Value.Self
                || object instanceof Value.Setting
                || object instanceof Value.TypeName
                || (object instanceof Value.Call call && Term.BEAN.isIn(call.name()));
        boolean constant = field.isFinal() && field.initializer() != null;
        if (bean || constant || Beans.holdsSettings(field.owner()) || injected(field) != null) {
            Value value = shared.of(field);
            // A draw in the field of an entry is made anew for each entry.
            return bean || !(value instanceof Value.Stored stored)
                    ? value
                    : new Value.Stored(field, stored.value(), false);
        }
        return null;
    }

    /** A field may be assigned a choice that holds the field itself. */
    private @Nullable Value ofEither(Field field, Value.Choice choice) {
        if (!open.add(choice)) {
            resolver.revisions().noteUntracked();
            return null;
        }
        try {
            Value one = resolver.limits()
                    .step(() -> Optional.ofNullable(of(field, choice.whenTrue())))
                    .orElse(null);
            Value other = one == null ? null : of(field, choice.whenFalse());
            return one == null || other == null ? null : new Value.Choice(choice.condition(), one, other);
        } finally {
            open.remove(choice);
        }
    }

    private Value assignedAnywhere(Field field) {
        Method initializer = field.initializer();
        Value value = initializer == null ? null : resolver.trace(initializer).result();
        ConfiguredVariables configured = new ConfiguredVariables(resolver);
        if (injected(field) != null || (!field.isFinal() && !field.isStatic() && Beans.holdsSettings(field.owner()))) {
            return new Value.Setting(field.name(), configured.of(field, value == null ? Value.UNKNOWN : value));
        }
        if (value == null || !field.isFinal()) {
            value = withStores(field, field.owner(), value);
        }
        // A subclass may replace a default. A field with none is a setting, which each subclass fills in its own way.
        if (value != null
                && !Values.isNull(value)
                && !field.isFinal()
                && !field.isStatic()
                && !field.variable().modifiers().isPrivate()) {
            for (SourceType heir : resolver.program().heirs(field.owner(), words -> words.mentions(field.name()))) {
                value = field.equals(heir.field(field.name())) ? withStores(field, heir, value) : value;
            }
        }
        return value == null || Values.isNull(value)
                ? new Value.Setting(field.name(), configured.of(field, Value.UNKNOWN), isState(field))
                : new Value.Stored(field, value, true);
    }

    private @Nullable Value withStores(Field field, SourceType type, @Nullable Value earlier) {
        Value value = earlier;
        for (Method method : type.code()) {
            for (Value stored : storesOf(field, method)) {
                Value assigned = new Binding(method, null, outsideArguments(method)).apply(stored);
                value = value == null || Values.isNull(value)
                        ? assigned
                        : new Value.Choice(Value.UNKNOWN, value, assigned);
            }
        }
        return value;
    }

    /** A field that no code assigns is injected, unless it is an ordinary object's or its class calls Lombok's setter. */
    private static boolean isState(Field field) {
        String setter = Words.accessor("set", field.name());
        return !field.isStatic()
                && (!Beans.isBean(field.owner())
                        || field.owner().file().vocabulary().mentions(setter));
    }

    private List<Value> storesOf(Field field, Method method) {
        List<Value> values = new ArrayList<>();
        if (method.mentions(field.name())) {
            for (Trace.Store store : resolver.trace(method).stores()) {
                if (store.isField() && store.name().equals(field.name())) {
                    values.add(store.value());
                }
            }
        }
        return values;
    }

    /** What a constructor or setter is given is configuration; what any other method is given is data. */
    private List<Value> outsideArguments(Method method) {
        boolean configures = method.isConstructor() || Term.CONFIGURING.starts(method.name());
        List<Value> arguments = new ArrayList<>();
        for (Variable parameter : method.parameters()) {
            boolean perObject = parameter.modifiers().annotations().isEmpty()
                    && method.declaration().modifiers().annotations().isEmpty()
                    && !Beans.isBean(method.owner());
            arguments.add(
                    configures
                            ? new Value.Setting(
                                    parameter.name(),
                                    new ConfiguredVariables(resolver).of(method, parameter),
                                    perObject)
                            : new Value.Unknown());
        }
        return arguments;
    }

    private static @Nullable Annotation injected(Field field) {
        return TypeGroup.INJECTED_SETTING.on(field.variable().modifiers()).orElse(null);
    }

    private @Nullable Value constructed(
            Field field, SourceType type, List<Value> arguments, Value self, Set<Method> entered) {
        List<Method> constructors = resolver.callees().constructors(type, arguments);
        if (constructors.size() != 1 || !entered.add(constructors.get(0))) {
            return constructors.isEmpty() ? positional(field, type, arguments) : new Value.Unknown();
        }
        Method constructor = constructors.get(0);
        Binding binding = new Binding(constructor, self, arguments);
        Value value = null;
        for (Value stored : storesOf(field, constructor)) {
            value = value == null
                    ? binding.apply(stored)
                    : new Value.Choice(Value.UNKNOWN, value, binding.apply(stored));
        }
        for (Value.Call call : value == null ? resolver.trace(constructor).calls() : List.<Value.Call>of()) {
            Type next = call.name().equals("this")
                    ? type
                    : call.name().equals("super") && type.lineage().size() > 1
                            ? type.lineage().get(1)
                            : null;
            if (next instanceof SourceType delegate) {
                return constructed(field, delegate, binding.apply(call.arguments()), self, entered);
            }
        }
        return value;
    }

    /** A record's or Lombok's constructor takes all the fields in order, or the final ones. */
    private static @Nullable Value positional(Field field, SourceType type, List<Value> arguments) {
        List<Field> settable = new ArrayList<>(type.fields());
        settable.removeIf(each -> each.isStatic() || (each.isFinal() && each.initializer() != null));
        if (settable.size() != arguments.size()) {
            settable.removeIf(each -> !each.isFinal());
        }
        return settable.size() == arguments.size() && settable.contains(field)
                ? arguments.get(settable.indexOf(field))
                : null;
    }
}
