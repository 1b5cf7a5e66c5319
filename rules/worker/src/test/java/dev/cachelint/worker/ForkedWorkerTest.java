package dev.cachelint.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForkedWorkerTest {
    private static final File JAVA = JavaHome.executable(new File(System.getProperty("java.home")));

    @TempDir
    Path folder;

    /** Prints as an agent would, and answers each job with its stamp and this process's id. */
    public static final class Echo {
        private Echo() {}

        public static void main(String[] arguments) throws IOException {
            System.out.print("chatter\n".repeat(50_000) + "with no line end");
            Wire.serve(Echo::answer, System.in, System.out);
        }

        private static JobResult answer(BuildJob job) {
            if (job.sourcesStamp().equals("die")) {
                throw new IllegalStateException("out of luck");
            }
            return new JobResult()
                    .fail(job.sourcesStamp() + " " + ProcessHandle.current().pid());
        }
    }

    private File jar() throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Echo.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Echo.class.getProtectionDomain().getCodeSource().getLocation() + " "
                        + Wire.class.getProtectionDomain().getCodeSource().getLocation());
        Path jar = folder.resolve("my echo.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar.toFile();
    }

    private String ask(BuildWorker worker, String stamp) {
        return worker.run(new BuildJob(
                        BuildJob.BuildTool.MAVEN, new Action.CheckSources(), folder.toFile(), List.of(), stamp))
                .failure()
                .orElseThrow();
    }

    @Test
    void oneJvmServesAllJobsUntilItIsClosed() throws IOException {
        String large = "商品".repeat(100_000);
        String pid;
        try (ForkedWorker worker = new ForkedWorker(JAVA, jar())) {
            pid = ask(worker, large).replace(large + " ", "");
            assertThat(ask(worker, "again")).isEqualTo("again " + pid);
        }
        assertThat(ProcessHandle.of(Long.parseLong(pid))).isEmpty();
    }

    @Test
    void aJvmThatDiesFailsItsJobAndIsReplaced() throws IOException {
        try (ForkedWorker worker = new ForkedWorker(JAVA, jar())) {
            assertThat(ask(worker, "die"))
                    .contains("analysis stopped", "out of luck")
                    .doesNotContain("needs Java");
            assertThat(ask(worker, "next")).startsWith("next ");
        }
    }

    @Test
    void anUnfitJavaHomeIsNamed() throws IOException {
        assertThatThrownBy(() -> JavaHome.executable(folder.toFile())).hasMessageContaining("has no bin/java");

        Files.createFile(Files.createDirectory(folder.resolve("bin")).resolve(JAVA.getName()));
        Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"1.8.0_402\"\n");
        assertThatThrownBy(() -> JavaHome.executable(folder.toFile())).hasMessageContaining("which is Java 8.");
    }
}
