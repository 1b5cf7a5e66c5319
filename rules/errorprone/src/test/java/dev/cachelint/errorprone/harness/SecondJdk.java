package dev.cachelint.errorprone.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.configuration.SearchedConfiguration;
import dev.cachelint.engine.Linter;
import dev.cachelint.errorprone.Checks;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.yaml.snakeyaml.Yaml;

/** One JVM of the newest JDK that compiles for all tests, since a cold javac takes seconds. It ends with its input. */
public final class SecondJdk {
    private static final String PROPERTY = "cachelint.secondJdk";
    private static final String VARIABLE = "CACHELINT_SECOND_JDK";
    private static final Pattern RECENT = Pattern.compile("JAVA_VERSION=\"(2[5-9]|[3-9]\\d)");
    private static @Nullable SecondJdk running;

    private final ObjectOutputStream requests;
    private final ObjectInputStream replies;

    private SecondJdk() throws IOException {
        List<Path> classpath = new ArrayList<>(Checkout.jars("error-prone-newest"));
        classpath.addAll(Checkout.jars("lombok"));
        Stream.of(Checks.class, Linter.class, SearchedConfiguration.class, Yaml.class, SecondJdk.class)
                .map(Checkout::homeOf)
                .forEach(classpath::add);
        Process process = java("-cp", Checkout.searchPath(classpath), SecondJdk.class.getName())
                .redirectError(new File("target/second-jdk.log"))
                .start();
        requests = new ObjectOutputStream(process.getOutputStream());
        requests.flush();
        replies = new ObjectInputStream(process.getInputStream());
    }

    static synchronized SecondJdk get() {
        if (running == null) {
            try {
                running = new SecondJdk();
            } catch (IOException e) {
                throw new UncheckedIOException("see target/second-jdk.log", e);
            }
        }
        return running;
    }

    /** What a class of the tests prints, in a JVM of its own. */
    public static String run(Class<?> main, String argument) throws IOException {
        Process process = java("-cp", System.getProperty("java.class.path"), main.getName(), argument)
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    /** Skips the test if there is no such JDK, or fails it where the build requires its tools. */
    private static ProcessBuilder java(String... arguments) {
        Optional<Path> home = home();
        String missing = "no JDK 25 or later in /usr/lib/jvm; set -D" + PROPERTY + " or " + VARIABLE;
        if (home.isEmpty() && Boolean.getBoolean("cachelint.requireSecondJdk")) {
            throw new IllegalStateException(missing);
        }
        Assumptions.assumeTrue(home.isPresent(), missing);
        List<String> command = new ArrayList<>(List.of(
                home.get().resolve("bin/java").toString(),
                "@" + Checkout.REPOSITORY.resolve("samples/errorprone/.mvn/jvm.config"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Duser.language=en"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    private static Optional<Path> home() {
        Path installed = Path.of("/usr/lib/jvm");
        return Optional.ofNullable(System.getProperty(PROPERTY, System.getenv(VARIABLE)))
                .map(Path::of)
                .or(() -> Stream.of(installed)
                        .filter(Files::isDirectory)
                        .flatMap(folder -> Checkout.children(folder).stream())
                        .filter(SecondJdk::isRecent)
                        .findFirst());
    }

    private static boolean isRecent(Path home) {
        try {
            return Files.exists(home.resolve("bin/javac"))
                    && RECENT.matcher(Files.readString(home.resolve("release"))).find();
        } catch (IOException noJdk) {
            return false;
        }
    }

    synchronized int javac(List<String> arguments, StringWriter printed) {
        try {
            requests.writeObject(arguments.toArray(String[]::new));
            requests.flush();
            printed.write((String) replies.readObject());
            return replies.readInt();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("see target/second-jdk.log", e);
        }
    }

    public static void main(String[] none) throws IOException, ClassNotFoundException {
        ObjectOutputStream out = new ObjectOutputStream(System.out);
        out.flush();
        System.setOut(System.err);
        ObjectInputStream in = new ObjectInputStream(System.in);
        try {
            while (true) {
                StringWriter printed = new StringWriter();
                int status = Toolchain.here(List.of((String[]) in.readObject()), printed);
                out.writeObject(printed.toString());
                out.writeInt(status);
                out.flush();
            }
        } catch (EOFException testsEnded) {
            System.exit(0);
        }
    }
}
