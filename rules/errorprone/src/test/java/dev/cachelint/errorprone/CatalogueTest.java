package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.errorprone.harness.ClientApi;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A misspelt class or a wrong role would make a built-in row match nothing, and no other test would notice. */
class CatalogueTest {
    private static final Catalogue CATALOGUE = Catalogue.with(List.of());
    private static final List<Elements> VERSIONS = ClientApi.VERSIONS;

    private static List<Row> rows() {
        return CATALOGUE.rows().stream()
                .filter(row -> !row.owner().equals(Catalogue.SOURCELESS))
                .toList();
    }

    @Test
    void everyClassExistsInSomeVersion() {
        Stream<String> named = rows().stream()
                .flatMap(row -> Stream.of(row.owner(), row.result()))
                .filter(group -> !group.isEmpty())
                .flatMap(group -> CATALOGUE.members(group).stream());
        List<String> missing = Stream.concat(named, CATALOGUE.types().stream())
                .distinct()
                .filter(type -> VERSIONS.stream().allMatch(version -> version.getTypeElement(type) == null))
                .toList();
        assertThat(missing).isEmpty();
    }

    @Test
    void everyNameOfARowMatchesAMethodInSomeVersion() {
        List<String> unmatched = rows().stream()
                .flatMap(row -> row.names().stream()
                        .filter(name -> !name.equals("*") && !isTwin(name, row) && !matches(row, name))
                        .map(name -> name + " in " + row))
                .toList();
        assertThat(unmatched).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        setex(key, seconds, value)  | true
        setex(key, value, seconds)  | false
        setex(key, duration, value) | false
        setex(key, seconds)         | false
        setEx(key, seconds, value)  | false
        """)
    void aWrongNameArityOrRoleIsNoticed(String method, boolean right) {
        Row row = Row.parse("redis.clients.jedis.Jedis." + method + " -> set");
        assertThat(matches(row, row.names().get(0))).isEqualTo(right);
    }

    /** A "+" stands for the twins of all a row's names, though some have none. */
    private static boolean isTwin(String name, Row row) {
        return row.names().stream().anyMatch(other -> name.equals(other + Catalogue.TWINS.get(0)));
    }

    private static boolean matches(Row row, String name) {
        return VERSIONS.stream()
                .anyMatch(version -> CATALOGUE.members(row.owner()).stream()
                        .map(version::getTypeElement)
                        .filter(Objects::nonNull)
                        .flatMap(type -> methods(type, name))
                        .anyMatch(method -> ClientApi.fits(row, method)));
    }

    private static Stream<ExecutableElement> methods(TypeElement type, String name) {
        return name.equals("new")
                ? ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                : ClientApi.methods(type)
                        .filter(method -> method.getSimpleName().contentEquals(name));
    }
}
