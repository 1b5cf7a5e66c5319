package dev.cachelint.errorprone.symbols;

import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Type;
import dev.cachelint.engine.source.Library;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Answers the engine's questions about bytecode from javac's symbols, which serve one thread at a time. */
public final class SymbolLibrary implements Library {
    private final Classpath classpath;
    private final CompiledFiles compiled;
    private final Map<String, Boolean> plain = new HashMap<>();

    public SymbolLibrary(Classpath classpath, CompiledFiles compiled) {
        this.classpath = classpath;
        this.compiled = compiled;
    }

    @Override
    public synchronized boolean contains(String type) {
        return classpath.find(type).isPresent();
    }

    @Override
    public synchronized List<String> supertypes(String type) {
        return classpath.find(type).map(classpath::supertypes).orElse(List.of());
    }

    @Override
    public synchronized Optional<String> fieldType(String type, String field) {
        return field(type, field).map(found -> erased(found.type));
    }

    @Override
    public synchronized Optional<Object> constant(String type, String field) {
        return field(type, field).map(VarSymbol::getConstantValue).map(SymbolLibrary::asLiteral);
    }

    private Optional<VarSymbol> field(String type, String name) {
        return classpath.members(type, name, VarSymbol.class).stream().findFirst();
    }

    private static Object asLiteral(Object constant) {
        if (constant instanceof Byte || constant instanceof Short) {
            return ((Number) constant).intValue();
        }
        return constant instanceof Float ? Double.valueOf(constant.toString()) : constant;
    }

    @Override
    public synchronized Optional<String> returnType(String type, String method, int arity) {
        Map<List<String>, String> byParameters = new HashMap<>();
        for (MethodSymbol overload : classpath.members(type, method, MethodSymbol.class)) {
            List<String> parameters = overload.type.getParameterTypes().stream()
                    .map(SymbolLibrary::erased)
                    .toList();
            if (overload.isVarArgs() ? arity >= parameters.size() - 1 : arity == parameters.size()) {
                // An override comes before what it overrides, and may narrow the result.
                byParameters.putIfAbsent(parameters, erased(overload.type.getReturnType()));
            }
        }
        Set<String> results = new HashSet<>(byParameters.values());
        return results.size() == 1 ? results.stream().findAny() : Optional.empty();
    }

    /** By name alone: {@code Types.erasure} would load classes that may be missing. */
    private static String erased(Type type) {
        if (type instanceof Type.ArrayType array) {
            return erased(array.elemtype) + "[]";
        }
        if (type instanceof Type.IntersectionClassType bounds) {
            return erased(bounds.getExplicitComponents().head);
        }
        return type instanceof Type.TypeVar
                ? erased(type.getUpperBound())
                : type.tsym.getQualifiedName().toString();
    }

    @Override
    public synchronized boolean mayBePlainWrapper(String type) {
        return plain.computeIfAbsent(
                type, name -> classpath.find(name).filter(this::looksPlain).isPresent());
    }

    private boolean looksPlain(ClassSymbol type) {
        try {
            // A full build reads the module's own wrappers, and a partial one must not contradict it.
            return !compiled.moduleOwns(type) && WrapperBytecode.isPlain(classpath, type.flatname.toString());
        } catch (IOException unreadable) {
            return false;
        }
    }
}
