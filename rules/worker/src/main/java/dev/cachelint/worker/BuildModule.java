package dev.cachelint.worker;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A Maven module or a Gradle project, as its build describes it. */
public final class BuildModule implements Serializable {
    private static final long serialVersionUID = 1L;

    private final File folder;
    private final List<SourceFolder> sources;
    private final SortedMap<String, String> libraries;
    private final boolean selected;
    private final @Nullable String failOn;

    /**
     * A module that is not selected: it lends its wrappers and constants, and gets no findings.
     *
     * @param libraries the versions of what its main code can call, by {@code group:artifact}
     */
    public BuildModule(File folder, List<SourceFolder> sources, Map<String, String> libraries) {
        this(folder, sources, libraries, false, null);
    }

    private BuildModule(
            File folder,
            List<SourceFolder> sources,
            Map<String, String> libraries,
            boolean selected,
            @Nullable String failOn) {
        this.folder = folder;
        this.sources = new ArrayList<>(sources);
        this.libraries = new TreeMap<>(libraries);
        this.selected = selected;
        this.failOn = failOn;
    }

    /** As one that the job works on, with a failing level that wins over the settings. */
    public BuildModule selected(@Nullable String level) {
        return new BuildModule(folder, sources, libraries, true, level);
    }

    /** With better knowledge of these libraries. */
    public BuildModule having(Map<String, String> resolved) {
        Map<String, String> merged = new TreeMap<>(libraries);
        merged.putAll(resolved);
        return new BuildModule(folder, sources, merged, selected, failOn);
    }

    public Path folder() {
        return folder.toPath();
    }

    public List<SourceFolder> sources() {
        return sources;
    }

    public Map<String, String> libraries() {
        return libraries;
    }

    public boolean isSelected() {
        return selected;
    }

    public Optional<String> failOn() {
        return Optional.ofNullable(failOn);
    }

    /** Everything about it, so that Gradle can tell when it has changed. */
    @Override
    public String toString() {
        return folder + " " + sources + " " + libraries + " " + selected + " " + failOn;
    }
}
