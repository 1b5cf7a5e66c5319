package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.errorprone.harness.Clients;
import dev.cachelint.errorprone.harness.Layout;
import dev.cachelint.errorprone.harness.Symbols;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A misspelt class or a wrong role would make a built-in row match nothing, and no other test would notice. */
class CatalogueTest {
    private static final Catalogue CATALOGUE = Catalogue.with(List.of());
    private static final List<Elements> VERSIONS = Stream.concat(
                    Stream.of(Clients.values()).map(Clients::classpath),
                    Layout.jars("clients/between").stream().map(jar -> List.of(jar)))
            .map(classpath -> Symbols.of(classpath, List.of()).elements())
            .toList();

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
                        .filter(name -> !name.equals("*") && !matches(row, name))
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

    private static boolean matches(Row row, String name) {
        return VERSIONS.stream()
                .anyMatch(version -> CATALOGUE.members(row.owner()).stream()
                        .map(version::getTypeElement)
                        .filter(Objects::nonNull)
                        .flatMap(type -> methods(type, name))
                        .anyMatch(method -> fits(row, method)));
    }

    private static Stream<ExecutableElement> methods(TypeElement type, String name) {
        List<? extends Element> members = type.getEnclosedElements();
        if (name.equals("new")) {
            return ElementFilter.constructorsIn(members).stream();
        }
        Stream<ExecutableElement> inherited = Stream.<TypeMirror>concat(
                        Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .filter(DeclaredType.class::isInstance)
                .flatMap(parent -> methods((TypeElement) ((DeclaredType) parent).asElement(), name));
        return Stream.concat(
                ElementFilter.methodsIn(members).stream()
                        .filter(method -> method.getSimpleName().contentEquals(name)),
                inherited);
    }

    private static boolean fits(Row row, ExecutableElement method) {
        int declared = method.getParameters().size();
        IntStream arities = method.isVarArgs()
                ? IntStream.rangeClosed(declared - 1, declared + row.roles().size())
                : IntStream.of(declared);
        return arities.filter(row::takes)
                .anyMatch(arity -> IntStream.range(
                                0, Math.min(arity, row.roles().size()))
                        .allMatch(i -> row.roles().get(i).accepts(kindOf(parameter(method, i)))));
    }

    private static TypeMirror parameter(ExecutableElement method, int index) {
        int last = method.getParameters().size() - 1;
        TypeMirror type = method.getParameters().get(Math.min(index, last)).asType();
        return method.isVarArgs() && index >= last ? ((ArrayType) type).getComponentType() : type;
    }

    private static Role.Kind kindOf(TypeMirror type) {
        String name =
                type instanceof DeclaredType declared ? declared.asElement().toString() : type.toString();
        return switch (name) {
            case "int", "long", "double", "java.lang.Integer", "java.lang.Long" -> Role.Kind.NUMBER;
            case "java.time.Duration" -> Role.Kind.DURATION;
            case "java.util.concurrent.TimeUnit" -> Role.Kind.UNIT;
            case "java.time.Instant", "java.util.Date" -> Role.Kind.INSTANT;
            case "java.lang.String", "byte[]" -> Role.Kind.TEXT;
            default -> Role.Kind.OBJECT;
        };
    }
}
