package dev.cachelint.worker;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folder of a Java that may run the analysis. */
public final class JavaHome {
    public static final int LEAST_VERSION = 17;

    private JavaHome() {}

    /** The 8 of {@code 1.8.0_402}, the 17 of {@code 17.0.9}. */
    public static int featureVersion(String version) {
        Matcher number = Pattern.compile("(?:1\\.)?(\\d+)").matcher(version);
        return number.find() ? Integer.parseInt(number.group(1)) : 0;
    }

    public static int runningVersion() {
        return featureVersion(System.getProperty("java.specification.version"));
    }

    /** Its {@code java}. Throws an {@link IllegalArgumentException} that the user can read. */
    public static File executable(File home) {
        File java = new File(home, File.separatorChar == '\\' ? "bin/java.exe" : "bin/java");
        if (!java.isFile()) {
            throw unfit(home, "has no bin/" + java.getName());
        }
        Properties release = new Properties();
        try (InputStream in = Files.newInputStream(new File(home, "release").toPath())) {
            release.load(in);
        } catch (IOException e) {
            // Not every Java has the file. An old one then fails when it starts.
            return java;
        }
        int version = featureVersion(release.getProperty("JAVA_VERSION", ""));
        if (version > 0 && version < LEAST_VERSION) {
            throw unfit(home, "is Java " + version);
        }
        return java;
    }

    private static IllegalArgumentException unfit(File home, String reason) {
        return new IllegalArgumentException("cachelint.javaHome is " + home + ", which " + reason
                + ".\nSet it to the folder of a JDK " + LEAST_VERSION + " or later.");
    }
}
