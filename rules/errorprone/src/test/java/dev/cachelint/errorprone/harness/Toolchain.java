package dev.cachelint.errorprone.harness;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.spi.ToolProvider;

/** A JDK with its Error Prone. */
public enum Toolchain {
    /** The JDK that runs the tests, with the Error Prone that the checks are built on. */
    OLDEST,
    /** JDK 25 or later, with the newest Error Prone. */
    NEWEST;

    int javac(List<String> arguments, StringWriter printed) {
        return this == OLDEST ? here(arguments, printed) : SecondJdk.get().javac(arguments, printed);
    }

    static int here(List<String> arguments, StringWriter printed) {
        PrintWriter out = new PrintWriter(printed);
        return ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments.toArray(String[]::new));
    }
}
