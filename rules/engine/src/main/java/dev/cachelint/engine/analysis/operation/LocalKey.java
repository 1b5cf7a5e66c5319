package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.program.Method;
import java.util.List;

/** Equal for the same key within one run of a method. */
public record LocalKey(Method method, List<Object> identity) {}
