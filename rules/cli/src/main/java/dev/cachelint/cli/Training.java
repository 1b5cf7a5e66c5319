package dev.cachelint.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The launcher runs this once, while the JVM records a class-data archive, to load what later runs will need. */
public final class Training {
    /** The sample reaches what these need of the JDK, but only some of their own classes. */
    private static final Pattern LINTER =
            Pattern.compile("(dev/cachelint/(?:engine|scanner|configuration|cli)/[\\w/$]+)\\.class");

    private Training() {}

    /** Takes the jar and a folder of sample code. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        PrintWriter unread = new PrintWriter(Writer.nullWriter());
        for (String format : List.of("text", "sarif")) {
            Main.run(unread, unread, "check", "--format", format, arguments[1]);
        }
        try (ZipFile jar = new ZipFile(arguments[0])) {
            for (ZipEntry entry : jar.stream().toList()) {
                Matcher name = LINTER.matcher(entry.getName());
                if (name.matches()) {
                    Class.forName(name.group(1).replace('/', '.'), false, Training.class.getClassLoader());
                }
            }
        }
    }
}
