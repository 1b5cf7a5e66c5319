package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.WordIndex;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Library;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All the classes of a codebase. */
public final class Program {
    private final Codebase codebase;
    private final TypeNames names;
    private final WordIndex<SourceFile> words;
    private final IdentityHashMap<SourceFile, Map<String, SourceType>> topLevel = new IdentityHashMap<>();
    private final Map<String, List<SourceFile>> mentioning = new HashMap<>();
    private final Map<String, Set<SourceFile>> inheriting = new HashMap<>();
    private final Map<String, List<SourceType>> subtypes = new HashMap<>();
    private final Map<String, List<Type>> foreignLineages = new HashMap<>();

    /** The catalogue's types are found through wildcard imports even with no classpath. */
    public Program(Codebase codebase, Set<String> catalogueTypes) {
        this.codebase = codebase;
        this.words = new WordIndex<>(codebase.files(), SourceFile::vocabulary);
        for (SourceFile file : codebase.files()) {
            for (String name : file.vocabulary().supertypes()) {
                inheriting
                        .computeIfAbsent(name, absent -> new LinkedHashSet<>())
                        .add(file);
            }
        }
        this.names = new TypeNames(
                this,
                name -> catalogueTypes.contains(name) || codebase.library().contains(name));
    }

    public List<SourceFile> files() {
        return codebase.files();
    }

    public Codebase codebase() {
        return codebase;
    }

    public Library library() {
        return codebase.library();
    }

    public TypeNames names() {
        return names;
    }

    SourceType topLevel(SourceFile file, String name) {
        return topLevel.computeIfAbsent(file, absent -> new HashMap<>(2))
                .computeIfAbsent(name, absent -> new SourceType(this, file, null, name));
    }

    /** The file's classes, nested ones too. */
    public List<SourceType> typesIn(SourceFile file) {
        List<SourceType> types = new ArrayList<>();
        for (TypeDecl declared : file.unit().types()) {
            types.add(topLevel(file, declared.name()));
        }
        for (int i = 0; i < types.size(); i++) {
            types.addAll(types.get(i).nestedTypes());
        }
        return types;
    }

    public List<SourceFile> filesMentioning(String word) {
        return mentioning.computeIfAbsent(word, words::filesMentioning);
    }

    /** The type, then its supertypes. */
    public List<Type> lineage(Type type) {
        if (type instanceof SourceType source) {
            return source.lineage();
        }
        List<Type> known = foreignLineages.get(type.name());
        if (known == null) {
            Set<Type> found = new LinkedHashSet<>(List.of(new ForeignType(type.name())));
            for (String parent : library().supertypes(type.name())) {
                found.addAll(lineage(new ForeignType(parent)));
            }
            known = List.copyOf(found);
            foreignLineages.put(type.name(), known);
        }
        return known;
    }

    /** The project's classes that extend or implement any type of this simple name, at any distance. */
    public List<SourceType> heirs(String simpleName) {
        List<SourceType> known = subtypes.get(simpleName);
        if (known == null) {
            subtypes.put(simpleName, List.of());
            Set<SourceType> found = new LinkedHashSet<>();
            for (SourceFile file : inheriting.getOrDefault(simpleName, Set.of())) {
                for (SourceType type : typesIn(file)) {
                    if (type.declaration().supertypes().stream()
                            .anyMatch(written -> ("." + written.name()).endsWith("." + simpleName))) {
                        found.add(type);
                        found.addAll(heirs(type.simpleName()));
                    }
                }
            }
            known = List.copyOf(found);
            subtypes.put(simpleName, known);
        }
        return known;
    }

    /** Told from words alone, since a base class may have hundreds of heirs that are not worth parsing. */
    public boolean mayHaveHeirs(SourceType type) {
        return inheriting.containsKey(type.simpleName());
    }

    /** Whether a class can be judged by its name alone, since its source is nowhere in the project. */
    public boolean isSourceless(Type type) {
        return type instanceof ForeignType && !names.isDeclaredAs(type.name());
    }

    /** How many leading folders two files share. */
    static int nearness(SourceFile one, SourceFile other) {
        int most = Math.min(one.path().getNameCount(), other.path().getNameCount());
        int shared = 0;
        while (shared < most && one.path().getName(shared).equals(other.path().getName(shared))) {
            shared++;
        }
        return shared;
    }
}
