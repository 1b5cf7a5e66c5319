package dev.cachelint.errorprone.harness;

import dev.cachelint.runtime.Ttl;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The real client jars, in three ages. The POM lists the versions. */
public enum Clients {
    OLD,
    COMMON,
    NEW;

    /** The clients, the libraries that fixtures use beside them, and Lombok. */
    public List<Path> withoutRuntime() {
        return Stream.of("clients/" + name().toLowerCase(Locale.ROOT), "clients/shared", "lombok")
                .flatMap(folder -> Checkout.jars(folder).stream())
                .toList();
    }

    public List<Path> classpath() {
        return Stream.concat(withoutRuntime().stream(), Stream.of(Checkout.homeOf(Ttl.class)))
                .toList();
    }
}
