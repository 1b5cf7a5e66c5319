package dev.cachelint.maven;

import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.maven.shared.invoker.DefaultInvocationRequest;
import org.apache.maven.shared.invoker.DefaultInvoker;
import org.apache.maven.shared.invoker.InvocationRequest;
import org.apache.maven.shared.invoker.InvocationResult;
import org.apache.maven.shared.invoker.MavenInvocationException;

/** A real Maven, over a local repository of its own into which this build has installed our artifacts. */
enum Maven {
    V3_8,
    V3_9;

    /** The arguments are separated by spaces. */
    Build run(Path folder, String arguments) throws MavenInvocationException {
        Queue<String> lines = new ConcurrentLinkedQueue<>();
        String userRepository =
                Path.of(System.getProperty("it.userRepository")).toUri().toString();
        InvocationRequest request = new DefaultInvocationRequest()
                .setMavenHome(new File(System.getProperty("it." + name())))
                .setJavaHome(new File(System.getProperty("java.home")))
                .setLocalRepositoryDirectory(new File(System.getProperty("it.repository")))
                // The global ones, so that the user's mirrors and proxies still apply.
                .setGlobalSettingsFile(new File("src/it/settings.xml").getAbsoluteFile())
                .addShellEnvironment("IT_USER_REPOSITORY", userRepository)
                .setMavenOpts("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8")
                .setBaseDirectory(folder.toFile())
                .setBatchMode(true)
                .setNoTransferProgress(true)
                .setInputStream(InputStream.nullInputStream())
                .setOutputHandler(lines::add)
                .setErrorHandler(lines::add)
                .addArgs(List.of(arguments.split(" ")));
        request.setTimeoutInSeconds(600);
        InvocationResult result = new DefaultInvoker().execute(request);
        String log = String.join("\n", lines);
        if (result.getExecutionException() != null) {
            throw new AssertionError(log, result.getExecutionException());
        }
        return new Build(result.getExitCode(), log);
    }
}
