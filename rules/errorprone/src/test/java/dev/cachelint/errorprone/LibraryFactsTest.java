package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.errorprone.harness.Clients;
import dev.cachelint.errorprone.harness.Symbols;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.junit.jupiter.api.Test;

/** The facts about the JDK and common libraries, against the real classes. */
class LibraryFactsTest {
    private static final LibraryFacts FACTS = LibraryFacts.BUILT_IN;
    private static final Elements CLASSES =
            Symbols.of(Clients.NEW.classpath(), List.of()).elements();

    @Test
    void everyClassExists() {
        assertThat(FACTS.groups().stream().flatMap(group -> FACTS.members(group).stream()))
                .filteredOn(type -> !type.startsWith("*.") && CLASSES.getTypeElement(type) == null)
                .isEmpty();
    }

    @Test
    void everyFactMatchesAMemberInArityStaticnessAndResult() {
        // A group of "*." names alone states a convention, and no one library's method.
        assertThat(FACTS.all())
                .filteredOn(fact -> !FACTS.members(fact.owner()).stream().allMatch(type -> type.startsWith("*.")))
                .filteredOn(fact -> members(fact).noneMatch(member -> fits(fact, member)))
                .isEmpty();
    }

    @Test
    void theCodeAndTheDataNameTheSameThings() {
        assertThat(FACTS.all()).extracting(Fact::meaning).contains(Meaning.values());
        assertThat(TypeGroup.values())
                .allSatisfy(group -> assertThat(group.simpleNames()).isNotEmpty());
        assertThat(Term.values()).allSatisfy(term -> assertThat(term.words()).isNotEmpty());
    }

    private static Stream<Element> members(Fact fact) {
        return FACTS.members(fact.owner()).stream()
                .map(CLASSES::getTypeElement)
                .filter(Objects::nonNull)
                .flatMap((TypeElement type) ->
                        CLASSES.getAllMembers(type).stream().map(Element.class::cast))
                .filter(member -> fact.name().equals(Fact.CONSTRUCTOR)
                        ? member.getKind() == ElementKind.CONSTRUCTOR
                        : member.getSimpleName().contentEquals(fact.name()));
    }

    private static boolean fits(Fact fact, Element member) {
        if (!(member instanceof ExecutableElement method)) {
            return fact.takes(Fact.CONSTANT);
        }
        int count = method.getParameters().size();
        String result = method.getReturnType().toString();
        boolean number = List.of("INT", "LONG", "FRACTION", "BOOLEAN", "DURATION", "String")
                .contains(fact.result());
        return (method.isVarArgs() ? IntStream.rangeClosed(count - 1, count + 1) : IntStream.of(count))
                        .anyMatch(fact::takes)
                && fact.isStatic() == method.getModifiers().contains(Modifier.STATIC)
                && (!number
                        || FACTS.members(fact.result()).stream()
                                .anyMatch(type -> type.replace("*.", "").equals(result)));
    }
}
