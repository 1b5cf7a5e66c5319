import dev.cachelint.engine.finding.RuleId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a check and its service entry for each rule, since Error Prone sets levels by class. The build runs it. */
final class WriteChecks {
    private static final String CHECKS = """
        package dev.cachelint.errorprone;

        import com.google.errorprone.BugPattern;

        /** One class for each rule, named as the rule is. Written by src/build/WriteChecks.java. */
        public final class Checks {
            /** Every check also answers to this name, so that one -Xep option reaches them all. */
            static final String ALL = "CacheLint";

            private Checks() {}
        %s}
        """;
    private static final String CHECK = """

            @BugPattern(summary = "%s", severity = BugPattern.SeverityLevel.%s, linkType = BugPattern.LinkType.NONE,
                    altNames = Checks.ALL)
            public static final class %s extends RuleCheck {}
        """;

    private WriteChecks() {}

    /** Takes the folder for sources and the folder for resources. */
    public static void main(String[] folders) throws IOException {
        StringBuilder checks = new StringBuilder();
        StringBuilder services = new StringBuilder();
        for (RuleId rule : RuleId.values()) {
            checks.append(CHECK.formatted(rule.summary().replace("\"", "\\\""), rule.defaultLevel(), rule.id()));
            services.append("dev.cachelint.errorprone.Checks$").append(rule.id()).append('\n');
        }
        write(Path.of(folders[0], "dev/cachelint/errorprone/Checks.java"), CHECKS.formatted(checks));
        write(
                Path.of(folders[1], "META-INF/services/com.google.errorprone.bugpatterns.BugChecker"),
                services.toString());
    }

    /** Touching a file that is up to date would have the module compiled again. */
    private static void write(Path file, String text) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
    }
}
