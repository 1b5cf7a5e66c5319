package dev.cachelint.scanner;

import dev.cachelint.configuration.ConfigurationFile;
import dev.cachelint.configuration.ConfigurationFiles;
import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.index.WordIndex;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Library;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.syntax.JavaSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of all sources below one root. It is analysed once, however many threads check parts of it. A changed
 * snapshot shares the other files with this one, so they are not read or parsed again.
 */
public final class Project {
    static final Comparator<JavaSource> BY_PATH = Comparator.comparing(JavaSource::path);

    /** What the walk met and did not read. */
    record Unread(List<Path> skipped, List<Path> nestedRoots, List<Notice> failures) {}

    private final Policy policy;
    private final Layout layout;
    private final List<JavaSource> files;
    private final WordIndex words;
    private final ConfigurationFiles configuration;
    private final Unread unread;
    private final Function<Codebase, Analysis> linter;
    private volatile @Nullable Analysis analysis;

    Project(
            Policy policy,
            Layout layout,
            List<JavaSource> files,
            WordIndex words,
            ConfigurationFiles configuration,
            Unread unread,
            Function<Codebase, Analysis> linter) {
        this.linter = linter;
        this.policy = policy;
        this.layout = layout;
        this.files = files;
        this.words = words;
        this.configuration = configuration;
        this.unread = unread;
    }

    /**
     * The project that holds this file or folder. {@link ProjectReader} has more options.
     *
     * @throws dev.cachelint.engine.policy.settings.SettingsException if the settings or the baseline are wrong
     */
    public static Project open(Path path) {
        return new ProjectReader(Policy.find(path)).including(List.of(path)).read();
    }

    static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    public Path root() {
        return policy.settings().root();
    }

    public Policy policy() {
        return policy;
    }

    /** By path. Excluded files are among them, since their wrappers count; skipped tests are not. */
    public List<JavaSource> files() {
        return files;
    }

    public Optional<JavaSource> file(Path path) {
        int index = indexOf(absolute(path));
        return index < 0 ? Optional.empty() : Optional.of(files.get(index));
    }

    public ConfigurationFiles configuration() {
        return configuration;
    }

    /** The Java file or the configuration file at a path. */
    public Optional<SourceFile> source(Path path) {
        return file(path).<SourceFile>map(java -> java).or(() -> configuration.file(absolute(path)));
    }

    /** Folders below the root that have their own settings or baseline, and so are projects of their own. */
    public List<Path> nestedRoots() {
        return unread.nestedRoots();
    }

    Unread unread() {
        return unread;
    }

    /** With this text for a file, which need not be on disk. A file that the project skips changes nothing. */
    public Project withText(Path path, String text) {
        Path file = absolute(path);
        if (holdsConfiguration(file)) {
            return withConfiguration(file, Optional.of(ConfigurationFile.of(file, text)));
        }
        return holds(file) ? with(file, JavaSource.of(file, text, layout.encoding(file))) : this;
    }

    /** With a file as it is on disk now, or without it if it is gone. */
    public Project reread(Path path) {
        Path file = absolute(path);
        if (holdsConfiguration(file)) {
            return withConfiguration(
                    file, Optional.of(file).filter(Files::isRegularFile).map(ConfigurationFile::at));
        }
        return holds(file)
                ? with(file, Files.isRegularFile(file) ? JavaSource.read(file, layout.encoding(file)) : null)
                : this;
    }

    private boolean holdsConfiguration(Path file) {
        return configuration.takes(file) && nestedRoots().stream().noneMatch(file::startsWith);
    }

    private Project withConfiguration(Path file, Optional<ConfigurationFile> replacement) {
        return new Project(policy, layout, files, words, configuration.with(file, replacement), unread, linter);
    }

    private boolean holds(Path file) {
        return indexOf(file) >= 0
                || (Layout.isJava(file)
                        && layout.isRead(file)
                        && nestedRoots().stream().noneMatch(file::startsWith));
    }

    private Project with(Path file, @Nullable JavaSource source) {
        List<JavaSource> changed = new ArrayList<>(files);
        int index = indexOf(file);
        if (index >= 0) {
            changed.remove(index);
        }
        if (source != null) {
            changed.add(index >= 0 ? index : -index - 1, source);
        }
        return new Project(
                policy,
                layout,
                Collections.unmodifiableList(changed),
                index >= 0 && source != null ? words.with(index, source.vocabulary()) : Codebase.indexOf(changed),
                configuration,
                unread,
                linter);
    }

    private int indexOf(Path file) {
        return Collections.binarySearch(files, JavaSource.of(file, ""), BY_PATH);
    }

    /** The engine's input. */
    public Codebase codebase() {
        return new Codebase(
                List.copyOf(files),
                Library.NONE,
                true,
                new ModuleFeatures(root(), layout, files),
                configuration,
                words);
    }

    /** Everything found, before settings, suppressions and the baseline apply. */
    public synchronized Analysis analysis() {
        Analysis own = analysis;
        while (own == null) {
            long broken = filesWithBrokenBodies();
            Analysis found = linter.apply(codebase());
            // A body with a syntax error was taken for empty. The next run knows to leave its whole file out.
            own = filesWithBrokenBodies() == broken ? found : null;
        }
        analysis = own;

        return own;
    }

    private long filesWithBrokenBodies() {
        return files.stream().filter(JavaSource::hasBrokenBody).count();
    }

    /** The report on these files and folders. Wrappers and constants are still those of the whole project. */
    public Report check(List<Path> paths) {
        return new Review(this, analysis(), paths).report();
    }

    /** The findings under these paths, sorted by what the settings, suppressions and the baseline make of them. */
    public Policy.Ruling ruling(List<Path> paths) {
        return new Review(this, analysis(), paths).ruling();
    }

    /** The folder of the nearest build file above a source file, else the root. */
    public Path moduleOf(Path file) {
        return layout.module(absolute(file)).folder();
    }

    /** The baseline with every finding under these paths. Entries for other paths stay. */
    public BaselineChange acceptFindings(List<Path> paths) {
        return new Review(this, analysis(), paths).baselineChange(true);
    }

    /** The baseline without those entries under these paths that match nothing. */
    public BaselineChange pruneBaseline(List<Path> paths) {
        return new Review(this, analysis(), paths).baselineChange(false);
    }
}
