package dev.cachelint.gradle;

import dev.cachelint.worker.BuildWorker;
import dev.cachelint.worker.ForkedWorker;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;
import org.jspecify.annotations.Nullable;

/** Keeps one JVM for the tasks of a build, so that they share one analysis. */
public abstract class WorkerService implements BuildService<BuildServiceParameters.None>, AutoCloseable {
    private final Map<File, ForkedWorker> workers = new HashMap<>();
    private @Nullable Path jar;

    synchronized BuildWorker on(File java) throws IOException {
        if (jar == null) {
            jar = Files.createTempFile("cache-lint", ".jar");
            try (InputStream content = WorkerService.class.getResourceAsStream("cache-lint-cli.jar");
                    OutputStream file = Files.newOutputStream(jar)) {
                byte[] buffer = new byte[1 << 16];
                for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
                    file.write(buffer, 0, count);
                }
            }
        }
        File unpacked = jar.toFile();
        return workers.computeIfAbsent(java, key -> new ForkedWorker(java, unpacked));
    }

    @Override
    public synchronized void close() throws IOException {
        workers.values().forEach(ForkedWorker::close);
        if (jar != null) {
            Files.deleteIfExists(jar);
        }
    }
}
