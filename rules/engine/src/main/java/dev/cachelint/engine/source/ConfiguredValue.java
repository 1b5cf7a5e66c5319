package dev.cachelint.engine.source;

import dev.cachelint.engine.syntax.Span;
import java.util.List;
import java.util.Optional;

/**
 * One property of a configuration file.
 *
 * @param name its parts, as they are spelt there
 * @param profile as it is written, or empty for all profiles
 * @param text with its placeholders filled in; absent when only a deployment can fill them
 * @param span the key and, if it follows on the same line, the value
 */
public record ConfiguredValue(List<String> name, String profile, Optional<String> text, SourceFile file, Span span) {}
