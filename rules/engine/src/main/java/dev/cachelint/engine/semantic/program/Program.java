package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.Signatures;
import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.Dependencies;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the classes of a codebase. The analysis gets its files from here alone. */
public final class Program {
    private static final List<String> GETTERS = TypeGroup.GETTERS.simpleNames();

    private final TypeNames names;
    private final IdentityHashMap<SourceFile, Map<String, SourceType>> topLevel = new IdentityHashMap<>();
    private final Revisions revisions;
    private Codebase codebase;
    private ClassNames classes;
    // What reads the two fields above does so through an input, so that an edit reaches it.
    private final Memo<String, List<SourceFile>> declaring;
    private final Memo<String, Boolean> declared;
    private final Memo<String, Boolean> withHeirs;
    private final Memo<String, List<String>> heirNames;
    private final Memo<String, List<String>> supertypeNames;
    private final Memo<String, BitSet> positions;
    private final Memo<String, List<SourceFile>> mentioning;
    private final Memo<Member, Boolean> inherited;
    private final Memo<Type, List<Type>> lineages;
    private final Memo<WrittenName, Optional<Type>> visibleTypes;

    private record Member(String type, String name) {}

    private record WrittenName(SourceType scope, String name) {}

    /** The catalogue's types are found through wildcard imports even with no classpath. */
    public Program(Codebase codebase, Set<String> catalogueTypes, Revisions revisions) {
        this.revisions = revisions;
        this.codebase = codebase;
        this.classes = new ClassNames(codebase.files());
        this.names = new TypeNames(
                this, name -> catalogueTypes.contains(name) || library().contains(name));
        declaring = revisions.input(name -> classes.filesDeclaring(name));
        declared = revisions.input(name -> !classes.filesDeclaring(name).isEmpty());
        withHeirs = revisions.input(name -> classes.hasHeirs(name));
        heirNames = revisions.input(name -> classes.withHeirs(name));
        supertypeNames = revisions.input(name -> classes.withSupertypes(name));
        positions = revisions.input(word -> this.codebase.words().filesMentioning(word));
        mentioning = revisions.input(word -> filesAt(this.codebase.words().filesMentioning(word)));
        inherited = revisions.compared(this::mayInherit);
        lineages = revisions.memo(this::findLineage);
        visibleTypes = revisions.memo(written -> Optional.ofNullable(names.find(written.name, written.scope)));
    }

    /** Takes a later state of the same project. */
    public void update(Codebase later) {
        codebase = later;
        classes = new ClassNames(later.files());
        revisions.advance();
    }

    /**
     * Call it after a whole analysis. Classes go together with the answers that hold them, or a text that returns would
     * have each of its classes twice.
     */
    public void dropUnused() {
        if (revisions.areKept()) {
            revisions.dropUnused();
            topLevel.keySet().retainAll(new HashSet<>(codebase.files()));
        }
    }

    /** A syntax error in a body comes to light late, and empties a model that has already been read. */
    public boolean hasWithdrawnFile() {
        return topLevel.values().stream()
                .flatMap(types -> types.values().stream())
                .anyMatch(SourceType::isWithdrawn);
    }

    public Revisions revisions() {
        return revisions;
    }

    public List<SourceFile> files() {
        return revisions.read(() -> codebase.files());
    }

    /** Those with a class of this simple name, be it nested. */
    public List<SourceFile> filesDeclaring(String simpleName) {
        return declaring.of(simpleName);
    }

    public boolean declares(String simpleName) {
        return declared.of(simpleName);
    }

    /** The {@link Vocabulary#redisNames} of all files. */
    public Set<String> redisNames() {
        return revisions.read(() -> classes.redisNames());
    }

    /** False when some of the module's own sources cannot be seen. */
    public boolean isComplete() {
        return codebase.complete();
    }

    public Configuration configuration() {
        return revisions.read(() -> codebase.configuration());
    }

    public Dependencies dependenciesOf(SourceFile file) {
        return revisions.read(() -> codebase.dependencies().apply(file));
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
        return mentioning.of(word);
    }

    /** Those that name a class of the group. */
    public List<SourceFile> filesMentioning(TypeGroup group) {
        BitSet found = new BitSet();
        group.simpleNames().forEach(name -> found.or(positions.of(name)));
        return files(found);
    }

    public Stream<Method> methodsMentioning(String word) {
        return filesMentioning(word).stream()
                .flatMap(file -> codeIn(file).stream())
                .filter(method -> method.mentions(word));
    }

    /** By position in the list of files. The set is the caller's to change. */
    public BitSet positionsMentioning(String word) {
        return (BitSet) positions.of(word).clone();
    }

    public BitSet allPositions() {
        BitSet all = new BitSet();
        all.set(0, revisions.read(() -> codebase.files().size()));
        return all;
    }

    public List<SourceFile> files(BitSet places) {
        BitSet fixed = (BitSet) places.clone();
        return revisions.read(() -> filesAt(fixed));
    }

    private List<SourceFile> filesAt(BitSet places) {
        return places.stream().mapToObj(codebase.files()::get).toList();
    }

    /** The members of a file whose declarations name a type. */
    static List<Signatures.Member> membersNaming(String type, SourceFile file) {
        return file.vocabulary().signatures(file::text, GETTERS).getOrDefault(type, List.of());
    }

    /** A simple name, and those of all classes that extend one so named. No file is parsed. */
    public List<String> withHeirNames(String simpleName) {
        return heirNames.of(simpleName);
    }

    /** The same upwards, but without type arguments. */
    public List<String> withSupertypeNames(String simpleName) {
        return supertypeNames.of(simpleName);
    }

    /** The type, then its supertypes from near to far, each once. */
    public List<Type> lineage(Type type) {
        return lineages.of(type instanceof SourceType ? type : new ForeignType(type.name()));
    }

    private List<Type> findLineage(Type type) {
        // So that cyclic inheritance ends.
        lineages.promise(type, List.of(type));
        Set<Type> found = new LinkedHashSet<>(List.of(type));
        if (type instanceof SourceType source) {
            source.declaration().supertypes().forEach(written -> found.addAll(lineage(source.resolve(written))));
        } else {
            library().supertypes(type.name()).forEach(parent -> found.addAll(lineage(new ForeignType(parent))));
        }
        return List.copyOf(found);
    }

    Optional<Type> visibleType(SourceType scope, String written) {
        return visibleTypes.of(new WrittenName(scope, written));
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
        return !(type instanceof SourceType) || inherited.of(new Member(type.simpleName(), member))
                ? lineage(type)
                : List.of(type);
    }

    private boolean mayInherit(Member member) {
        return withSupertypeNames(member.type).stream()
                .skip(1)
                .anyMatch(name -> mayDeclare(name, member.name) || isCompiledOnly(name));
    }

    /** Told from words alone, since a base class may have hundreds of heirs that are not worth parsing. */
    public boolean mayHaveHeirs(SourceType type) {
        return withHeirs.of(type.simpleName());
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
