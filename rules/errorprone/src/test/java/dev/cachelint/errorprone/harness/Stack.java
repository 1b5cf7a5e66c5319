package dev.cachelint.errorprone.harness;

import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.scanner.LibraryVersions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All the libraries of one application. The POM lists the versions. */
public enum Stack {
    /** Only to compile against. */
    FIRST("2.0.0.RELEASE", "2.9.0", "old", "first"),
    OLD("2.0.14.RELEASE", "2.9.0", "old"),
    BOOT_2("2.7.18", "3.8.0", "common", "boot-2"),
    COMMON("3.5.6", "6.2.0", "common"),
    NEW("4.2.0", "8.0.2", "new", "running-new");

    private final String spring;
    private final String jedis;
    private final String folders;

    Stack(String spring, String jedis, String... folders) {
        this.spring = spring;
        this.jedis = jedis;
        this.folders = "shared running " + String.join(" ", folders);
    }

    /** What a build tool would tell the linter. */
    Dependencies versions() {
        return LibraryVersions.dependencies(
                Map.of("org.springframework.data:spring-data-redis", spring, "redis.clients:jedis", jedis));
    }

    /** A jar in a later folder takes the place of one with its name. */
    List<Path> classpath(boolean withRuntime) {
        Map<Path, Path> byName = new LinkedHashMap<>();
        for (String folder : folders.split(" ", -1)) {
            Checkout.jars("clients/" + folder).forEach(jar -> byName.put(jar.getFileName(), jar));
        }
        List<Path> entries = new ArrayList<>(byName.values());
        entries.addAll(Checkout.jars("lombok"));
        if (withRuntime) {
            entries.add(Checkout.homeOf(Ttl.class));
        }
        return entries;
    }
}
