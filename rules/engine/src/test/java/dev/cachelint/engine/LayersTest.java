package dev.cachelint.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.LibraryFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final String ENGINE = "dev.cachelint.engine.";
    private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");

    /** Each may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "syntax", "index", "knowledge", "source", "finding", "semantic", "analysis", "edit", "rule", "policy");

    @Test
    void aLayerUsesOnlyThoseBelowIt() {
        classes()
                .should()
                .resideInAnyPackage(Stream.concat(Stream.of("dev.cachelint.engine"), Stream.of(packages(LAYERS)))
                        .toArray(String[]::new))
                .check(CLASSES);
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(ENGINE + LAYERS.get(i) + "..", "dev.cachelint.engine")
                    .check(CLASSES);
        }
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> ENGINE + layer + "..").toArray(String[]::new);
    }

    @Test
    void packagesHaveNoCycle() {
        slices().matching(ENGINE + "(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theEngineNeedsOnlyTheJdk() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "",
                        "dev.cachelint.engine..",
                        "java..",
                        "javax.xml..",
                        "org.w3c.dom..",
                        "org.xml.sax..",
                        "org.jspecify..")
                .check(CLASSES);
    }

    /** Single lower-case words are left out, since they are also English and Java's naming conventions. */
    @Test
    void analysesSpellNoLibraryName() throws IOException {
        Catalogue catalogue = Catalogue.with(List.of());
        Set<String> names = new HashSet<>(catalogue.methodNames());
        LibraryFacts.BUILT_IN.all().stream().map(Fact::name).forEach(names::add);
        Stream.concat(
                        catalogue.types().stream(),
                        LibraryFacts.BUILT_IN.groups().stream()
                                .flatMap(group -> LibraryFacts.BUILT_IN.members(group).stream()))
                .forEach(type -> names.add(type.substring(type.lastIndexOf('.') + 1)));
        names.removeIf(name -> !name.matches(".*[A-Z].*"));
        // Fixes write these into the code, and do not look for them there.
        names.removeAll(Set.of("String", "Duration", "Ttl", "ExpiringWrites"));
        List<String> spelt = new ArrayList<>();
        for (String layer : List.of("semantic", "analysis", "edit", "rule")) {
            try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev/cachelint/engine", layer))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Pattern.compile("\"(\\w+)\"")
                            .matcher(Files.readString(file))
                            .results()
                            .filter(literal -> names.contains(literal.group(1)))
                            .forEach(literal -> spelt.add(file.getFileName() + " " + literal.group()));
                }
            }
        }
        assertThat(spelt).isEmpty();
    }
}
