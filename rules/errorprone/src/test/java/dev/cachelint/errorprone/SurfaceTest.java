package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.errorprone.harness.ClientApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Every method of the real clients that takes a TTL or can create a key has a row, or a stated reason for none. */
class SurfaceTest {
    private static final Catalogue CATALOGUE = Catalogue.with(List.of());
    private static final Pattern WRITES = Pattern.compile(
            "(?i)^(?!get(?!and|set$|ex)|is[A-Z]|remove|read|opsFor|bound|to[A-Z]|.*Commands$).*"
                    + "(set|add|put(?!e)|push|incr|decr|store|append|(?<!re)move|copy|rename|offer|merge|insert|compute|bitop|bitfield).*");
    private static final Pattern NAMES_TTL = Pattern.compile("(?i).*(expir|ttl|timeToLive|setex|getex).*");
    private static final Pattern TTL_TYPE =
            Pattern.compile("Duration|TimeUnit|Instant|Date|Expiration|Expiry|H?M?[SG]et(Ex)?(Params|Args)");

    private static final List<String> PACKAGES = new ArrayList<>();
    private static final List<Exemption> EXEMPTIONS = new ArrayList<>();
    private static final List<Member> WITHOUT_ROW = new ArrayList<>();

    private record Member(String type, String signature) {}

    private record Exemption(Pattern types, Pattern methods) {
        boolean covers(Member member) {
            return types.matcher(member.type).matches()
                    && methods.matcher(member.signature).matches();
        }
    }

    @BeforeAll
    static void listTheSurface() throws IOException {
        read(Files.readAllLines(Path.of("src/test/resources/surface.txt")));
        for (Elements version : ClientApi.VERSIONS) {
            surface(version)
                    .forEach((type, methods) -> methods.stream()
                            .filter(method -> matters(method) && !hasRow(type, method))
                            .forEach(method -> WITHOUT_ROW.add(
                                    new Member(type.getSimpleName().toString(), signature(method)))));
        }
    }

    @Test
    void everyMethodHasARowOrAnExemption() {
        Map<String, Set<String>> methodsByType = new TreeMap<>();
        WITHOUT_ROW.stream()
                .distinct()
                .filter(member -> EXEMPTIONS.stream().noneMatch(exemption -> exemption.covers(member)))
                .forEach(member -> methodsByType
                        .computeIfAbsent(member.type, absent -> new TreeSet<>())
                        .add(member.signature));
        assertThat(methodsByType).withFailMessage(methodsByType::toString).isEmpty();
    }

    @Test
    void everyExemptionIsNeeded() {
        assertThat(EXEMPTIONS).allMatch(exemption -> WITHOUT_ROW.stream().anyMatch(exemption::covers));
    }

    @Test
    void everyPackageExists() {
        assertThat(PACKAGES)
                .isNotEmpty()
                .allMatch(name ->
                        ClientApi.VERSIONS.stream().anyMatch(version -> version.getPackageElement(name) != null));
    }

    private static void read(List<String> lines) {
        String reason = "";
        for (String line :
                String.join("\n", lines).replaceAll("\n {4,}", "").lines().toList()) {
            List<String> words = List.of(line.strip().split(" +", -1));
            if (line.startsWith("package ")) {
                PACKAGES.addAll(words.subList(1, words.size()));
            } else if (line.startsWith("  ")) {
                assertThat(reason).as("the reason for%s", line).isNotBlank();
                assertThat(words).as(line).hasSize(2);
                EXEMPTIONS.add(new Exemption(
                        Pattern.compile(words.get(0)), Pattern.compile("(" + words.get(1) + ")(\\(.*)?")));
            } else if (!line.startsWith("#")) {
                reason = line;
            }
        }
    }

    /** The catalogue's classes with all that they inherit, and what the other public classes of the packages add. */
    private static Map<TypeElement, List<ExecutableElement>> surface(Elements version) {
        Map<TypeElement, List<ExecutableElement>> surface = new HashMap<>();
        Set<TypeElement> inherited = new HashSet<>();
        for (String name : CATALOGUE.types()) {
            TypeElement type = version.getTypeElement(name);
            if (type != null) {
                surface.put(type, ClientApi.methods(type).toList());
                ClientApi.lineage(type).forEach(inherited::add);
            }
        }
        PACKAGES.stream()
                .flatMap(name -> Stream.ofNullable(version.getPackageElement(name)))
                .flatMap(folder -> ElementFilter.typesIn(folder.getEnclosedElements()).stream())
                .filter(type -> type.getModifiers().contains(Modifier.PUBLIC) && !inherited.contains(type))
                .forEach(type -> surface.put(type, ElementFilter.methodsIn(type.getEnclosedElements())));
        return surface;
    }

    private static boolean matters(ExecutableElement method) {
        return method.getModifiers().contains(Modifier.PUBLIC)
                && (takesTtl(method) || WRITES.matcher(method.getSimpleName()).matches());
    }

    private static boolean takesTtl(ExecutableElement method) {
        return parameters(method).anyMatch(TTL_TYPE.asMatchPredicate())
                || (NAMES_TTL.matcher(method.getSimpleName()).matches()
                        && parameters(method).anyMatch(type -> type.matches("int|long|OptionalLong")));
    }

    /** The row that the engine would pick must also see the TTL, and not pass over it with "...". */
    private static boolean hasRow(TypeElement type, ExecutableElement method) {
        List<String> groups = CATALOGUE.groupsOf(type.getQualifiedName().toString());
        return CATALOGUE.rowsNamed(method.getSimpleName().toString()).stream()
                .filter(row -> groups.contains(row.owner()) && ClientApi.fits(row, method))
                .findFirst()
                .filter(row -> !takesTtl(method) || seesTime(row))
                .isPresent();
    }

    private static boolean seesTime(Row row) {
        return row.lifetimeIndex() >= 0 || row.indexOf(Role.OPTIONS) >= 0 || row.indexOf(Role.WAIT) >= 0;
    }

    private static String signature(ExecutableElement method) {
        String name = method.getSimpleName().toString().replaceFirst("Async$", "");
        return parameters(method).collect(Collectors.joining(",", name + "(", ")"));
    }

    private static Stream<String> parameters(ExecutableElement method) {
        return method.getParameters().stream()
                .map(parameter -> ClientApi.nameOf(parameter.asType()))
                .map(name -> name.substring(name.lastIndexOf('.') + 1));
    }
}
