package dev.cachelint.worker;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One run of a Maven goal or a Gradle task. Both ends are of one release, so its serial form is no stored format. */
public final class BuildJob implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Decides how messages spell commands and options. */
    public enum BuildTool {
        MAVEN,
        /** In a build that does not declare the plugin, and so cannot resolve its prefix. */
        MAVEN_WITHOUT_PREFIX,
        GRADLE
    }

    private final BuildTool tool;
    private final Action action;
    private final File currentFolder;
    private final List<BuildModule> modules;
    private final String sourcesStamp;

    /**
     * @param currentFolder what reported paths are relative to
     * @param modules all of the build's, selected or not
     * @param sourcesStamp the sources are read again when it differs from the last job's
     */
    public BuildJob(BuildTool tool, Action action, File currentFolder, List<BuildModule> modules, String sourcesStamp) {
        this.tool = tool;
        this.action = action;
        this.currentFolder = currentFolder;
        this.modules = new ArrayList<>(modules);
        this.sourcesStamp = sourcesStamp;
    }

    public BuildTool tool() {
        return tool;
    }

    public Action action() {
        return action;
    }

    public Path currentFolder() {
        return currentFolder.toPath();
    }

    public List<BuildModule> modules() {
        return modules;
    }

    public String sourcesStamp() {
        return sourcesStamp;
    }
}
