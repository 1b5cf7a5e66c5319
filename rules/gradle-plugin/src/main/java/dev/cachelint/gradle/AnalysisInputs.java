package dev.cachelint.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.SourceFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files on disk now that the analysis may read: all below the project's root, not only those of source sets. */
final class AnalysisInputs {
    static final String SETTINGS = "cache-lint.properties";
    static final String BASELINE = "cache-lint.baseline";
    private static final Pattern READ = Pattern.compile(".*\\.java|(application|bootstrap).*\\.(ya?ml|properties)"
            + "|cache-lint\\.(properties|baseline)|\\.gitignore|pom\\.xml|(build|settings)\\.gradle(\\.kts)?");

    private final SortedMap<Path, BasicFileAttributes> files = new TreeMap<>();
    private final Set<Path> walked = new HashSet<>();
    private final Set<Path> buildFolders;

    AnalysisInputs(Path rootFolder, List<BuildModule> modules, List<File> buildFolders) throws IOException {
        this.buildFolders = buildFolders.stream().map(File::toPath).collect(Collectors.toSet());
        walk(projectRoot(rootFolder));
        boolean withGenerated = readsGenerated();
        for (BuildModule module : modules) {
            if (!module.folder().startsWith(rootFolder)) {
                walk(projectRoot(module.folder()));
            }
            for (SourceFolder folder : module.sources()) {
                if (withGenerated || folder.contents() != SourceFolder.Contents.GENERATED) {
                    walk(folder.path());
                }
            }
        }
    }

    /** A repository that holds several builds may keep its settings or baseline above them. */
    private static Path projectRoot(Path start) {
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve(SETTINGS)) || Files.isRegularFile(folder.resolve(BASELINE))) {
                return folder;
            }
        }
        return start;
    }

    /** Errs towards yes, which at worst runs a task again after its generators. */
    private boolean readsGenerated() throws IOException {
        for (Path file : files.keySet()) {
            if (file.endsWith(SETTINGS) && new String(Files.readAllBytes(file), UTF_8).contains("generated")) {
                return true;
            }
        }
        return false;
    }

    private void walk(Path top) throws IOException {
        Files.walkFileTree(
                top, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<Path>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                        return (folder.equals(top) || !isForeign(folder)) && walked.add(folder)
                                ? FileVisitResult.CONTINUE
                                : FileVisitResult.SKIP_SUBTREE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        if (attributes.isRegularFile()
                                && READ.matcher(String.valueOf(file.getFileName()))
                                        .matches()) {
                            files.put(file, attributes);
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    /** The analysis names whatever it cannot read. */
                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException failure) {
                        return FileVisitResult.CONTINUE;
                    }
                });
    }

    private boolean isForeign(Path folder) {
        String name = String.valueOf(folder.getFileName());
        return name.startsWith(".") || name.equals("node_modules") || buildFolders.contains(folder);
    }

    /** Of the names and contents of the files, but for the Java in these folders. */
    String digestWithout(List<Path> javaFolders) throws IOException {
        MessageDigest digest = sha256();
        for (Path file : files.keySet()) {
            boolean leftOut =
                    file.toString().endsWith(".java") && javaFolders.stream().anyMatch(file::startsWith);
            if (!leftOut && Files.isReadable(file)) {
                digest.update((file + "\0").getBytes(UTF_8));
                digest.update(Files.readAllBytes(file));
            }
        }
        return Base64.getEncoder().encodeToString(digest.digest());
    }

    /** Differs once any file has been written, added or removed. */
    String stamp() {
        MessageDigest digest = sha256();
        files.forEach((file, attributes) -> digest.update(
                (file + "\0" + attributes.size() + "\0" + attributes.lastModifiedTime()).getBytes(UTF_8)));
        return Base64.getEncoder().encodeToString(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
