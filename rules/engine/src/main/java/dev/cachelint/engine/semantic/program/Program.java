package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.Signatures;
import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.index.WordIndex;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Library;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.TypeDecl;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the classes of a codebase. The analysis gets its files from here alone. */
public final class Program {
    private static final List<String> GETTERS = TypeGroup.GETTERS.simpleNames();

    private final TypeNames names;
    private final IdentityHashMap<SourceFile, Map<String, SourceType>> topLevel = new IdentityHashMap<>();
    private final Consulted consulted = new Consulted();
    private final Map<List<String>, Boolean> inherited = new HashMap<>();
    private final Map<String, List<Type>> foreignLineages = new HashMap<>();
    private Codebase codebase;
    private ClassNames classes;

    /** The catalogue's types are found through wildcard imports even with no classpath. */
    public Program(Codebase codebase, Set<String> catalogueTypes) {
        this.codebase = codebase;
        this.classes = new ClassNames(codebase.files());
        this.names = new TypeNames(
                this,
                name -> catalogueTypes.contains(name) || codebase.library().contains(name));
    }

    /**
     * Takes a later state of the same project, and forgets what the names in a file meant if that can have changed.
     *
     * @return those files, with the ones that are gone
     */
    public Set<SourceFile> update(Codebase later) {
        Set<SourceFile> stale = new HashSet<>(codebase.files());
        later.files().stream().filter(file -> !stale.remove(file)).toList().forEach(stale::add);
        // A syntax error in a body comes to light late, and empties the file's model.
        topLevel.forEach((file, types) -> {
            if (types.values().stream().anyMatch(SourceType::isWithdrawn)) {
                stale.add(file);
            }
        });
        stale.forEach(topLevel::remove);
        codebase = later;
        classes = new ClassNames(later.files());
        inherited.clear();

        BitSet naming = new BitSet();
        withHeirNamesOf(stale).forEach(name -> naming.or(index().filesMentioning(name)));
        naming.stream().mapToObj(later.files()::get).forEach(stale::add);
        // An heir of theirs need not name the class to use a field of its type.
        withHeirNamesOf(stale).forEach(name -> stale.addAll(classes.filesDeclaring(name)));
        stale.forEach(file -> topLevel.getOrDefault(file, Map.of()).values().forEach(SourceType::forgetNames));
        return stale;
    }

    private List<String> withHeirNamesOf(Set<SourceFile> files) {
        return files.stream()
                .flatMap(file -> file.vocabulary().types().stream())
                .flatMap(name -> classes.withHeirs(name).stream())
                .distinct()
                .toList();
    }

    /** Whatever hands out a file notes it here. */
    public Consulted consulted() {
        return consulted;
    }

    public List<SourceFile> files() {
        return consulted.add(codebase.files());
    }

    /** Those with a class of this simple name, be it nested. */
    public List<SourceFile> filesDeclaring(String simpleName) {
        consulted.addType(simpleName);
        return classes.filesDeclaring(simpleName);
    }

    public boolean declares(String simpleName) {
        return !classes.filesDeclaring(simpleName).isEmpty();
    }

    /** The {@link Vocabulary#redisNames} of all files. */
    public Set<String> redisNames() {
        return classes.redisNames();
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

    /** The code of all the file's classes. */
    public List<Method> codeIn(SourceFile file) {
        return typesIn(file).stream().flatMap(type -> type.code().stream()).toList();
    }

    public List<SourceFile> filesMentioning(String word) {
        return files(index().filesMentioning(word));
    }

    /** Those that name a class of the group. */
    public List<SourceFile> filesMentioning(TypeGroup group) {
        BitSet found = new BitSet();
        group.simpleNames().forEach(name -> found.or(index().filesMentioning(name)));
        return files(found);
    }

    public Stream<Method> methodsMentioning(String word) {
        return filesMentioning(word).stream()
                .flatMap(file -> codeIn(file).stream())
                .filter(method -> method.mentions(word));
    }

    public WordIndex index() {
        return codebase.words();
    }

    public List<SourceFile> files(BitSet positions) {
        return consulted.add(positions.stream().mapToObj(codebase.files()::get).toList());
    }

    /** The members of a file whose declarations name a type. */
    static List<Signatures.Member> membersNaming(String type, SourceFile file) {
        return file.vocabulary().signatures(file::text, GETTERS).getOrDefault(type, List.of());
    }

    /** A simple name, and those of all classes that extend one so named. No file is parsed. */
    public Set<String> withHeirNames(String simpleName) {
        return classes.withHeirs(simpleName);
    }

    /** The same upwards, but without type arguments. */
    public Set<String> withSupertypeNames(String simpleName) {
        return classes.withSupertypes(simpleName);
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

    /** The classes that extend or implement a type, at any distance. Only files whose words pass the test are parsed. */
    public List<SourceType> heirs(SourceType type, Predicate<Vocabulary> test) {
        return withHeirNames(type.simpleName()).stream()
                .flatMap(name -> filesDeclaring(name).stream())
                .distinct()
                .filter(file -> test.test(file.vocabulary()))
                .flatMap(file -> typesIn(file).stream())
                .filter(heir -> !heir.equals(type) && heir.lineage().contains(type))
                .toList();
    }

    /** Whether a file that declares a class of this name mentions a word. */
    public boolean mayDeclare(String type, String member) {
        return filesDeclaring(type).stream().anyMatch(file -> file.vocabulary().mentions(member));
    }

    /** The lineage, without parsing the supertypes where their words show that none has the member. */
    public List<Type> lineageFor(Type type, String member) {
        boolean inherits = !(type instanceof SourceType)
                || inherited.computeIfAbsent(
                        List.of(type.simpleName(), member),
                        absent -> withSupertypeNames(type.simpleName()).stream()
                                .skip(1)
                                .anyMatch(name -> mayDeclare(name, member) || isCompiledOnly(name)));
        return inherits ? lineage(type) : List.of(type);
    }

    /** Told from words alone, since a base class may have hundreds of heirs that are not worth parsing. */
    public boolean mayHaveHeirs(SourceType type) {
        return classes.hasHeirs(type.simpleName());
    }

    /** Whether a class can be judged by its name alone, since its source is nowhere in the project. */
    public boolean isSourceless(Type type) {
        return type instanceof ForeignType && !names.isDeclaredAs(type.name());
    }

    /** Whether a class may have supertypes that only its bytecode tells. */
    public boolean isCompiledOnly(String simpleName) {
        return !library().equals(Library.NONE) && !declares(simpleName);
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
