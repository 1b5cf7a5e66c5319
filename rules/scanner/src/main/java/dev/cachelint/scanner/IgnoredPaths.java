package dev.cachelint.scanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What git ignores below a folder. Git itself is asked, since only it knows which matching files are tracked anyway. */
record IgnoredPaths(Path root, Set<String> names) {
    static final String GIT_ENTRY = ".git";

    static IgnoredPaths none(Path root) {
        return new IgnoredPaths(root, Set.of());
    }

    static IgnoredPaths below(Path root) throws IOException {
        if (Stream.iterate(root, Objects::nonNull, Path::getParent)
                .noneMatch(folder -> Files.exists(folder.resolve(GIT_ENTRY)))) {
            return none(root);
        }
        // A project that lies in an ignored folder was named, and all of it counts.
        if (!Files.exists(root.resolve(GIT_ENTRY))
                && exitOf(git(root, "check-ignore", "--quiet", ".").start()) == 0) {
            return none(root);
        }
        Process git = git(root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
                .start();
        String listing;
        try (InputStream output = git.getInputStream()) {
            listing = new String(output.readAllBytes(), UTF_8);
        }
        if (exitOf(git) != 0) {
            throw new IOException("git ls-files ended with status " + git.exitValue());
        }
        return new IgnoredPaths(root, Stream.of(listing.split("/?\0")).collect(Collectors.toSet()));
    }

    private static ProcessBuilder git(Path folder, String... arguments) {
        // The repository's own settings must not make a check start a program.
        Stream<String> command = Stream.of("git", "-c", "core.fsmonitor=false");
        ProcessBuilder git = new ProcessBuilder(
                        Stream.concat(command, Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        // A hook sets these for the top of the work tree, and they are wrong in any other folder.
        git.environment().keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        return git;
    }

    private static int exitOf(Process git) throws IOException {
        try {
            return git.waitFor();
        } catch (InterruptedException e) {
            git.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for git");
        }
    }

    /** True of an ignored folder, and not of what lies in it. */
    boolean lists(Path path) {
        return !names.isEmpty()
                && path.startsWith(root)
                && names.contains(root.relativize(path)
                        .toString()
                        .replace(path.getFileSystem().getSeparator(), "/"));
    }
}
