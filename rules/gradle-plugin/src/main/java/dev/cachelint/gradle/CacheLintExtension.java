package dev.cachelint.gradle;

import org.gradle.api.provider.Property;
import org.gradle.jvm.toolchain.JavaLauncher;

/** The {@code cacheLint} block. What the other tools need to know too is in {@code cache-lint.properties}. */
public interface CacheLintExtension {
    /** The least level that fails the check: error, warning or never. The default is that of the settings. */
    Property<String> getFailOn();

    /** Runs the analysis. The default is Gradle's own JVM, or if that is older than 17, a toolchain that is not. */
    Property<JavaLauncher> getJavaLauncher();
}
