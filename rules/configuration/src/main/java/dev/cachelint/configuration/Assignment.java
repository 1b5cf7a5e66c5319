package dev.cachelint.configuration;

import dev.cachelint.engine.syntax.Span;

/** A key and its value, with its placeholders still in it. */
record Assignment(PropertyName name, String value, Span span) {}
