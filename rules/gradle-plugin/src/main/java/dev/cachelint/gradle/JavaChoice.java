package dev.cachelint.gradle;

import dev.cachelint.worker.JavaHome;
import java.io.File;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.jvm.toolchain.JavaLanguageVersion;
import org.gradle.jvm.toolchain.JavaLauncher;
import org.gradle.jvm.toolchain.JavaToolchainService;

/** Decides which Java runs the analysis. */
final class JavaChoice {
    private static final String PROPERTY = "cachelint.javaHome";
    private static final int[] LONG_TERM_VERSIONS = {JavaHome.LEAST_VERSION, 21, 25};

    private JavaChoice() {}

    static File of(Project project, CacheLintExtension extension) {
        ProviderFactory providers = project.getProviders();
        String home = providers
                .gradleProperty(PROPERTY)
                .orElse(providers.systemProperty(PROPERTY))
                .getOrElse("")
                .trim();
        if (!home.isEmpty()) {
            return JavaHome.executable(project.getRootProject().file(home));
        }
        if (extension.getJavaLauncher().isPresent()) {
            return executable(extension.getJavaLauncher().get());
        }
        return JavaHome.runningVersion() >= JavaHome.LEAST_VERSION
                ? JavaHome.executable(new File(System.getProperty("java.home")))
                : fromToolchains(project.getExtensions().getByType(JavaToolchainService.class));
    }

    private static File fromToolchains(JavaToolchainService toolchains) {
        GradleException none = new GradleException("cache-lint needs a JDK " + JavaHome.LEAST_VERSION
                + " or later for its analysis, and Gradle runs on Java " + JavaHome.runningVersion()
                + ".\nInstall one where Gradle's toolchains find it, or name one with -P" + PROPERTY + "=FOLDER.");
        for (int version : LONG_TERM_VERSIONS) {
            try {
                return executable(toolchains
                        .launcherFor(spec -> spec.getLanguageVersion().set(JavaLanguageVersion.of(version)))
                        .get());
            } catch (RuntimeException missing) {
                none.addSuppressed(missing);
            }
        }
        throw none;
    }

    private static File executable(JavaLauncher launcher) {
        int version = launcher.getMetadata().getLanguageVersion().asInt();
        if (version < JavaHome.LEAST_VERSION) {
            throw new GradleException("cacheLint.javaLauncher is Java " + version + "; the analysis needs "
                    + JavaHome.LEAST_VERSION + " or later.");
        }
        return launcher.getExecutablePath().getAsFile();
    }
}
