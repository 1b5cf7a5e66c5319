package dev.cachelint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The build rewrites the jar's lambdas and records (LinkAhead.java), which must change nothing but speed. */
class LinkedJarIT {
    private static final Path JAR = Path.of("target/cache-lint.jar");

    private URLClassLoader packaged;

    @BeforeEach
    void open() throws IOException {
        packaged = new URLClassLoader(new URL[] {JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    }

    @AfterEach
    void close() throws IOException {
        packaged.close();
    }

    @Test
    void everyClassPassesTheVerifier() throws IOException, ClassNotFoundException {
        try (ZipFile jar = new ZipFile(JAR.toFile())) {
            List<String> names = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches("dev/cachelint/[\\w/$]+\\.class"))
                    .map(name -> name.replace(".class", "").replace('/', '.'))
                    .toList();

            assertThat(names).anyMatch(name -> name.contains("$$Linked"));
            for (String name : names) {
                assertThat(Class.forName(name, true, packaged).getClassLoader()).isSameAs(packaged);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"check --format sarif", "wrappers"})
    void printsWhatTheCompiledClassesDo(String command) throws ReflectiveOperationException {
        String expected = output(Main.class, command);

        assertThat(expected).hasSizeGreaterThan(1000);
        assertThat(output(packaged.loadClass(Main.class.getName()), command)).isEqualTo(expected);
    }

    private static String output(Class<?> main, String command) throws ReflectiveOperationException {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        main.getMethod("run", PrintWriter.class, PrintWriter.class, String[].class)
                .invoke(null, out, out, (command + " ../fixtures").split(" "));
        return text.toString();
    }
}
