package dev.cachelint.engine.syntax;

import java.util.Map;

/** An annotation in use. A lone value is named "value"; a braced list is an {@link Expr.NewArray}. */
public record Annotation(String name, Map<String, Expr> values, Span span) {
    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
