package dev.cachelint.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs beside each old library, on the packaged jar. */
class PackagingIT {
    private static final int JAVA_8 = 52;

    @Test
    void onlyTheNamedLibrariesAreOnTheClasspath() {
        assertThat(Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getProperty("java.class.path"))
                        .map(entry -> Path.of(entry).getFileName().toString().replace(".jar", ""))
                        .filter(name -> name.matches("(jedis|lettuce-core|spring-data-redis|caffeine)-.*")))
                .containsExactlyInAnyOrder(System.getProperty("libraries").split(" "));
    }

    @Test
    void theJarIsSmallJava8Bytecode() throws IOException, URISyntaxException {
        File file = new File(
                Ttl.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        assertThat(file).isFile().size().isLessThan(100_000);
        try (JarFile jar = new JarFile(file)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class")) {
                    DataInputStream header = new DataInputStream(jar.getInputStream(entry));
                    header.skipNBytes(6);
                    assertThat(header.readUnsignedShort()).as(entry.getName()).isEqualTo(JAVA_8);
                }
            }
        }
    }
}
