package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Java's rules for what a type's name means at a place, from declarations and imports alone. */
public final class TypeNames {
    private final Program program;
    private final Predicate<String> knownElsewhere;

    TypeNames(Program program, Predicate<String> knownElsewhere) {
        this.program = program;
        this.knownElsewhere = knownElsewhere;
    }

    @Nullable
    Type find(String written, SourceType scope) {
        int dot = written.lastIndexOf('.');
        if (dot < 0) {
            return simple(written, scope);
        }
        Type qualifier = scope.visibleType(written.substring(0, dot)).orElse(null);
        if (qualifier != null) {
            return member(qualifier, written.substring(dot + 1));
        }
        return Character.isUpperCase(written.charAt(dot + 1)) ? canonical(written, scope.file()) : null;
    }

    private @Nullable Type simple(String name, SourceType scope) {
        for (SourceType type = scope; type != null; type = type.outer()) {
            Type found = type.simpleName().equals(name) ? type : type.nestedType(name);
            if (found != null) {
                return found;
            }
        }
        SourceFile file = scope.file();
        List<Unit.Import> imports = file.unit().imports();
        String ending = "." + name;
        for (Unit.Import single : imports) {
            if (!single.wildcard() && single.name().endsWith(ending) && !single.isStatic()) {
                return canonical(single.name(), file);
            }
        }
        Type found = inPackage(file.vocabulary().packageName(), name, file);
        for (Unit.Import other : imports) {
            if (found == null && other.wildcard()) {
                found = within(other.name(), name, file);
            } else if (found == null && other.name().endsWith(ending)) {
                found = within(other.name().substring(0, other.name().lastIndexOf('.')), name, file);
            }
        }
        return found != null ? found : inherited(name, scope);
    }

    /** Tried last, because it parses every superclass. */
    private @Nullable Type inherited(String name, SourceType scope) {
        if (!program.declares(name)) {
            return null;
        }
        for (SourceType type = scope; type != null; type = type.outer()) {
            if (type.declaration().supertypes().stream()
                    .anyMatch(written -> written.name().equals(name))) {
                continue;
            }
            for (Type ancestor : program.lineageFor(type, name)) {
                if (ancestor instanceof SourceType source && source.nestedType(name) != null) {
                    return source.nestedType(name);
                }
            }
        }
        return null;
    }

    private @Nullable Type within(String container, String name, SourceFile from) {
        Type found = inPackage(container, name, from);
        if (found == null
                && Character.isUpperCase(container.charAt(container.lastIndexOf('.') + 1))
                && canonical(container, from) instanceof SourceType type
                && type.file().vocabulary().mentions(name)) {
            return type.nestedType(name);
        }
        return found;
    }

    /** The class of this canonical name that a file sees. */
    public Type canonical(String name, SourceFile from) {
        int dot = name.lastIndexOf('.');
        String qualifier = name.substring(0, Math.max(0, dot));
        Type found = inPackage(qualifier, name.substring(dot + 1), from);
        if (found == null && qualifier.chars().anyMatch(Character::isUpperCase)) {
            found = member(canonical(qualifier, from), name.substring(dot + 1));
        }
        return found != null ? found : new ForeignType(name);
    }

    public @Nullable Type member(Type outer, String name) {
        if (!(outer instanceof SourceType)) {
            return new ForeignType(outer.name() + "." + name);
        }
        for (Type ancestor : program.lineageFor(outer, name)) {
            if (ancestor instanceof SourceType source && source.nestedType(name) != null) {
                return source.nestedType(name);
            }
        }
        return null;
    }

    /** Of several classes of one name, the nearest on disk. Where unlike ones are equally near, none can be read. */
    private @Nullable Type inPackage(String packageName, String name, SourceFile from) {
        String canonical = packageName.isEmpty() ? name : packageName + "." + name;
        List<SourceFile> nearest = new ArrayList<>();
        int best = -1;
        List<SourceFile> declaring = program.filesDeclaring(name);
        for (SourceFile file : declaring) {
            if (file.vocabulary().packageName().equals(packageName)
                    && file.vocabulary().topLevelTypes().contains(name)) {
                int shared = declaring.size() == 1 ? 0 : Program.nearness(file, from);
                if (shared > best) {
                    nearest.clear();
                    best = shared;
                }
                if (shared == best) {
                    nearest.add(file);
                }
            }
        }
        if (nearest.isEmpty()) {
            return knownElsewhere.test(canonical) ? new ForeignType(canonical) : null;
        }
        SourceFile first = nearest.get(0);
        for (SourceFile twin : nearest.subList(1, nearest.size())) {
            if (!twin.text().equals(first.text())) {
                return new ForeignType(canonical);
            }
        }
        return program.topLevel(first, name);
    }

    /** The classes from which a file may import a static member of this name, those that name it first. */
    public List<Type> staticImports(String member, SourceFile file) {
        List<Type> owners = new ArrayList<>();
        for (Unit.Import each : file.unit().imports()) {
            if (each.isStatic() && each.wildcard()) {
                Type owner = canonical(each.name(), file);
                if (!(owner instanceof SourceType source) || source.mayHave(member)) {
                    owners.add(owner);
                }
            } else if (each.isStatic() && each.name().endsWith("." + member)) {
                owners.add(0, canonical(each.name().substring(0, each.name().lastIndexOf('.')), file));
            }
        }
        return owners;
    }

    boolean isDeclaredAs(String canonical) {
        int dot = canonical.lastIndexOf('.');
        String packageName = canonical.substring(0, Math.max(0, dot));
        return program.filesDeclaring(canonical.substring(dot + 1)).stream()
                .anyMatch(file -> file.vocabulary().packageName().equals(packageName));
    }
}
