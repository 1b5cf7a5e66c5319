package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** A field and the class that declares it. */
public final class Field {
    private final SourceType owner;
    private final Variable variable;
    private final @Nullable Method initializer;

    Field(SourceType owner, Variable variable) {
        this.owner = owner;
        this.variable = variable;
        Expr value = variable.initializer();
        this.initializer = value == null ? null : Method.evaluating(owner, variable.name(), variable.type(), value);
    }

    public SourceType owner() {
        return owner;
    }

    public Variable variable() {
        return variable;
    }

    public String name() {
        return variable.name();
    }

    public Type type() {
        return owner.resolve(variable.type());
    }

    public boolean isStatic() {
        return variable.modifiers().isStatic() || owner.isInterface();
    }

    public boolean isFinal() {
        return variable.modifiers().isFinal() || owner.isInterface();
    }

    /** The initializer, as a method that returns it. */
    public @Nullable Method initializer() {
        return initializer;
    }
}
