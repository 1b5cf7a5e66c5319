package dev.cachelint.engine.syntax;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A method's statements, lowered when first asked for. */
public final class Body {
    private final Span span;
    private final Supplier<Stmt.Block> lowering;
    private Stmt.@Nullable Block block;

    public Body(Span span, Supplier<Stmt.Block> lowering) {
        this.span = span;
        this.lowering = lowering;
    }

    /** From brace to brace. */
    public Span span() {
        return span;
    }

    public synchronized Stmt.Block block() {
        if (block == null) {
            block = lowering.get();
        }
        return block;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Body body && block().equals(body.block());
    }

    @Override
    public int hashCode() {
        return span.hashCode();
    }

    @Override
    public String toString() {
        return block().toString();
    }
}
