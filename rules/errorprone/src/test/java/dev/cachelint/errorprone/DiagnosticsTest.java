package dev.cachelint.errorprone;

import static dev.cachelint.errorprone.Products.FIXED_TTL;
import static dev.cachelint.errorprone.Products.PATH;
import static dev.cachelint.errorprone.Products.SEEDED_RANDOM;
import static dev.cachelint.errorprone.Products.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.errorprone.harness.Outcome;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.Project;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DiagnosticsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aDiagnosticStandsAtTheCallWithMessageRemedyAndWrapperPath(Toolchain toolchain) {
        Workspace project = new Workspace(folder).write("Store.java", """
            class Store {
                static redis.clients.jedis.Jedis jedis;

                static void put(String key, String value, int seconds) {
                    jedis.setex(key, seconds, value);
                }
            }
            """).write("Brands.java", """
            class Brands {
                void keep(long id, String json) {
                    Store.put("brand:" + id, json, 600);
                }
            }
            """);
        Finding finding = Project.open(folder).analysis().findings().get(0);
        assertThat(project.javac().on(toolchain).check().output().lines().map(String::stripTrailing))
                .startsWith(
                        folder.resolve("Brands.java") + ":3: error: [FixedTtl] " + finding.message(),
                        "        Store.put(\"brand:\" + id, json, 600);",
                        "              ^",
                        "  " + finding.remedy())
                .anyMatch(line -> line.startsWith("  at Store.java line 5: "));
    }

    @Test
    void encodingLineEndsAndOddPathsChangeNothing() {
        String text = TEXT.replace("package shop;", "package shop; // 商品缓存").replace("\n", "\r\n");
        Workspace project =
                new Workspace(folder.resolve("my shop #1")).write(PATH, text.getBytes(Charset.forName("GBK")));
        assertThat(project.javac().encoding("GBK").check().hits()).containsExactlyInAnyOrder(FIXED_TTL, SEEDED_RANDOM);
    }

    @ParameterizedTest
    @EnumSource
    void oldSourceIsReadAtItsOwnLevelAndWarnedOfOnce(Toolchain toolchain) {
        Workspace project = new Workspace(folder).write(PATH, TEXT.replace("int pick()", "int pick(int _)"));
        Outcome outcome =
                project.javac().on(toolchain).options("--release", "8").check();
        assertThat(outcome.hits()).containsExactlyInAnyOrder(FIXED_TTL, SEEDED_RANDOM);
        assertThat(outcome.output()).containsOnlyOnce("'_' is a keyword");
    }

    @Test
    void aNamedModuleIsChecked() {
        Workspace project = Products.in(folder)
                .write("src/main/java/module-info.java", "module shop {}")
                .write("src/main/java/shop/package-info.java", "package shop;");
        assertThat(project.javac()
                        .options("--add-reads", "shop=ALL-UNNAMED")
                        .check()
                        .hits())
                .containsExactlyInAnyOrder(FIXED_TTL, SEEDED_RANDOM);
    }

    @Test
    void aFaultNamesItsFileAndSparesTheBuildAndTheOthers() {
        JavaFileObject vanishing = new InMemory("Vanishing", "class Vanishing {}") {
            private int reads;

            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                // javac reads it first, and the analysis second.
                if (++reads == 2) {
                    throw new IllegalStateException("gone");
                }
                return super.getCharContent(ignoreErrors);
            }
        };
        JavaFileObject sound = new InMemory("Dice", "class Dice { Object dice = new java.util.Random(1); }");
        StringWriter output = new StringWriter();
        List<String> options = List.of(
                "-proc:none",
                "-processorpath",
                folder.toString(),
                "-d",
                folder.toString(),
                "-XDcompilePolicy=simple",
                "--should-stop=ifError=FLOW",
                "-XDaddTypeAnnotationsToSymbol=true",
                "-Xplugin:ErrorProne -XepDisableAllChecks -Xep:SeededRandom:WARN");
        boolean compiled = ToolProvider.getSystemJavaCompiler()
                .getTask(output, null, null, options, null, List.of(sound, vanishing))
                .call();
        assertThat(output.toString())
                .contains("warning: [cache-lint]", "Vanishing.java was not checked", "gone", "[SeededRandom]");
        assertThat(compiled).isTrue();
    }

    private class InMemory extends SimpleJavaFileObject {
        private final String text;

        InMemory(String name, String text) {
            super(URI.create("memory://" + folder.toUri().getRawPath() + name + ".java"), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
        }
    }
}
