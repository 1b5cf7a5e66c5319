package dev.cachelint.errorprone.harness;

import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** The classes and methods of the real client jars, and which rows fit them. */
public final class ClientApi {
    public static final List<Elements> VERSIONS = Stream.concat(
                    Stream.of(Clients.values()).map(Clients::classpath),
                    Checkout.jars("clients/between").stream().map(jar -> List.of(jar)))
            .map(classpath -> Symbols.of(classpath, List.of()).elements())
            .toList();

    private ClientApi() {}

    public static Stream<TypeElement> lineage(TypeElement type) {
        Stream<TypeElement> ancestors = Stream.<TypeMirror>concat(
                        Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .filter(DeclaredType.class::isInstance)
                .flatMap(parent -> lineage((TypeElement) ((DeclaredType) parent).asElement()));
        return Stream.concat(Stream.of(type), ancestors).distinct();
    }

    /** Declared and inherited. */
    public static Stream<ExecutableElement> methods(TypeElement type) {
        return lineage(type).flatMap(each -> ElementFilter.methodsIn(each.getEnclosedElements()).stream());
    }

    public static boolean fits(Row row, ExecutableElement method) {
        int declared = method.getParameters().size();
        IntStream arities = method.isVarArgs()
                ? IntStream.rangeClosed(declared - 1, declared + row.roles().size())
                : IntStream.of(declared);
        return arities.filter(row::takes)
                .anyMatch(arity -> IntStream.range(
                                0, Math.min(arity, row.roles().size()))
                        .allMatch(i -> accepts(row.roles().get(i), nameOf(parameter(method, i)))));
    }

    /** Without type arguments or annotations. */
    public static String nameOf(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return nameOf(array.getComponentType()) + "[]";
        }
        return type instanceof DeclaredType declared
                ? declared.asElement().toString()
                : type.toString().replaceAll(".* ", "");
    }

    private static TypeMirror parameter(ExecutableElement method, int index) {
        int last = method.getParameters().size() - 1;
        TypeMirror type = method.getParameters().get(Math.min(index, last)).asType();
        return method.isVarArgs() && index >= last ? ((ArrayType) type).getComponentType() : type;
    }

    private static boolean accepts(Role role, String type) {
        return role == Role.FLAG ? type.equals("boolean") : role.accepts(kindOf(type));
    }

    private static Role.Kind kindOf(String type) {
        return switch (type) {
            case "int", "long", "double", "java.lang.Integer", "java.lang.Long" -> Role.Kind.NUMBER;
            case "java.time.Duration" -> Role.Kind.DURATION;
            case "java.util.concurrent.TimeUnit" -> Role.Kind.UNIT;
            case "java.time.Instant", "java.util.Date" -> Role.Kind.INSTANT;
            case "java.lang.String", "byte[]" -> Role.Kind.TEXT;
            default -> Role.Kind.OBJECT;
        };
    }
}
