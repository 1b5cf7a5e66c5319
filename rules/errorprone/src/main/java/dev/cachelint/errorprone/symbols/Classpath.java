package dev.cachelint.errorprone.symbols;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.CompletionFailure;
import com.sun.tools.javac.code.Symbol.ModuleSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.tools.JavaFileObject;

/**
 * The classes that a compilation sees as bytecode. Unlike {@code Elements.getTypeElement}, a search here never makes
 * javac compile a file from the source path.
 */
public final class Classpath {
    private final Symtab symbols;
    private final Names names;
    private final ModuleSymbol module;
    private final Map<String, Optional<ClassSymbol>> known = new HashMap<>();

    public Classpath(Context context, ModuleSymbol module) {
        this.symbols = Symtab.instance(context);
        this.names = Names.instance(context);
        this.module = module;
    }

    Optional<ClassSymbol> find(String canonicalName) {
        Optional<ClassSymbol> found = known.get(canonicalName);
        if (found == null) {
            int dot = canonicalName.lastIndexOf('.');
            String owner = canonicalName.substring(0, Math.max(dot, 0));
            String name = canonicalName.substring(dot + 1);
            found = dot < 0 ? Optional.empty() : find(owner).flatMap(outer -> classIn(outer, name));
            if (found.isEmpty()) {
                found = classIn(symbols.lookupPackage(module, names.fromString(owner)), name);
            }
            known.put(canonicalName, found);
        }
        return found;
    }

    /** By the name that bytecode uses, such as {@code java/util/Map$Entry}. Anonymous classes are found too. */
    Optional<JavaFileObject> classFile(String internalName) {
        String flatName = internalName.replace('/', '.');
        String packageName = flatName.substring(0, Math.max(flatName.lastIndexOf('.'), 0));
        Symbol.PackageSymbol owner = symbols.lookupPackage(module, names.fromString(packageName));
        owner.complete();
        return Optional.ofNullable(symbols.getClass(owner.modle, names.fromString(flatName)))
                .filter(Classpath::isBytecode)
                .map(type -> type.classfile);
    }

    private Optional<ClassSymbol> classIn(Symbol owner, String name) {
        try {
            for (Symbol member : named(owner, name)) {
                if (member instanceof ClassSymbol type && isBytecode(type)) {
                    type.complete();
                    return type.type.isErroneous() ? Optional.empty() : Optional.of(type);
                }
            }
            return Optional.empty();
        } catch (CompletionFailure unreadable) {
            return Optional.empty();
        }
    }

    private static boolean isBytecode(ClassSymbol type) {
        return type.classfile != null && type.classfile.getKind() == JavaFileObject.Kind.CLASS;
    }

    private Iterable<Symbol> named(Symbol owner, String name) {
        return owner.members().getSymbolsByName(names.fromString(name));
    }

    /** The direct ones, by canonical name. */
    List<String> supertypes(ClassSymbol type) {
        return type.getInterfaces().prepend(type.getSuperclass()).stream()
                .filter(parent -> parent.tsym != null)
                .map(parent -> parent.tsym.getQualifiedName().toString())
                .toList();
    }

    /** The members of a name and kind that a class declares or inherits, the nearest first. */
    <T extends Symbol> List<T> members(String type, String name, Class<T> kind) {
        List<T> members = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(type));
        while (!waiting.isEmpty()) {
            String next = waiting.remove();
            find(next).filter(found -> seen.add(next)).ifPresent(found -> {
                for (Symbol member : named(found, name)) {
                    if (kind.isInstance(member) && (member.flags() & Flags.BRIDGE) == 0) {
                        members.add(kind.cast(member));
                    }
                }
                waiting.addAll(supertypes(found));
            });
        }
        return members;
    }
}
