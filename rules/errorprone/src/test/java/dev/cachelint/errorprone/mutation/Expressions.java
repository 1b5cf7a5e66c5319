package dev.cachelint.errorprone.mutation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import spoon.reflect.code.CtExecutableReferenceExpression;
import spoon.reflect.code.CtExpression;
import spoon.reflect.code.CtFieldAccess;
import spoon.reflect.code.CtInvocation;
import spoon.reflect.code.CtLambda;
import spoon.reflect.code.CtNewArray;
import spoon.reflect.code.CtNewClass;
import spoon.reflect.code.CtReturn;
import spoon.reflect.code.CtSuperAccess;
import spoon.reflect.code.CtThisAccess;
import spoon.reflect.code.CtTypeAccess;
import spoon.reflect.code.CtTypePattern;
import spoon.reflect.code.CtVariableAccess;
import spoon.reflect.code.CtVariableWrite;
import spoon.reflect.declaration.CtAnnotation;
import spoon.reflect.declaration.CtElement;
import spoon.reflect.declaration.CtEnumValue;
import spoon.reflect.declaration.CtMethod;
import spoon.reflect.declaration.CtRecord;
import spoon.reflect.declaration.CtType;
import spoon.reflect.declaration.CtVariable;
import spoon.reflect.path.CtRole;
import spoon.reflect.reference.CtArrayTypeReference;
import spoon.reflect.reference.CtTypeParameterReference;
import spoon.reflect.reference.CtTypeReference;
import spoon.reflect.visitor.filter.TypeFilter;

/** What a rewrite must know about an expression to keep its meaning. */
final class Expressions {
    private static final Set<CtRole> VALUE_ROLES = Set.of(
            CtRole.ARGUMENT,
            CtRole.TARGET,
            CtRole.LEFT_OPERAND,
            CtRole.RIGHT_OPERAND,
            CtRole.DEFAULT_EXPRESSION,
            CtRole.ASSIGNMENT,
            CtRole.CONDITION,
            CtRole.THEN,
            CtRole.ELSE);

    private Expressions() {}

    /** The expressions whose value is used. Spoon folds a cast into its operand, so those are left out. */
    static List<CtExpression<?>> valuesIn(Draft draft) {
        return draft.all(CtExpression.class).stream()
                .<CtExpression<?>>map(value -> value)
                .filter(value -> VALUE_ROLES.contains(value.getRoleInParent()) || value.getParent() instanceof CtReturn)
                .filter(value -> !(value instanceof CtTypeAccess
                        || value instanceof CtThisAccess
                        || value instanceof CtSuperAccess
                        || value instanceof CtTypePattern
                        || value instanceof CtNewArray))
                .filter(value -> !(value.getParent() instanceof CtEnumValue))
                .filter(value -> value.getTypeCasts().isEmpty() && value.getParent(CtAnnotation.class) == null)
                .filter(value -> value.getType() != null)
                .toList();
    }

    /** The type as source text, if it is known and does not depend on where the expression stands. */
    static Optional<String> typeOf(CtExpression<?> value) {
        boolean inferred = value instanceof CtLambda
                || value instanceof CtExecutableReferenceExpression
                || value instanceof CtNewClass
                || (value instanceof CtInvocation
                        && String.valueOf(value.getType()).equals("java.lang.Object"))
                || !value.getTypeCasts().isEmpty();
        return inferred ? Optional.empty() : written(value.getType());
    }

    static Optional<String> written(@Nullable CtTypeReference<?> type) {
        if (type == null || type instanceof CtTypeParameterReference || type.isLocalType() || type.isAnonymous()) {
            return Optional.empty();
        }
        if (type instanceof CtArrayTypeReference<?> array) {
            return written(array.getComponentType()).map(component -> component + "[]");
        }
        List<String> arguments = new ArrayList<>();
        type.getActualTypeArguments().forEach(argument -> written(argument).ifPresent(arguments::add));
        String name = type.getQualifiedName().replace('$', '.').replaceFirst("^java\\.lang\\.(?=[A-Z])", "");
        if (name.startsWith("<")
                || arguments.size() < type.getActualTypeArguments().size()) {
            return Optional.empty();
        }
        return Optional.of(arguments.isEmpty() ? name : name + "<" + String.join(", ", arguments) + ">");
    }

    static <T extends CtElement> List<T> within(CtElement element, Class<T> kind) {
        return element.getElements(new TypeFilter<>(kind));
    }

    /** Whether it neither assigns nor declares a variable that other code could see. */
    static boolean isMovable(CtElement element) {
        return within(element, CtVariableWrite.class).isEmpty()
                && within(element, CtTypePattern.class).isEmpty();
    }

    /** The local variables and parameters that it takes from the code round it. */
    static List<CtVariable<?>> freeVariables(CtElement element) {
        Map<String, CtVariable<?>> free = new LinkedHashMap<>();
        for (CtVariableAccess<?> access : within(element, CtVariableAccess.class)) {
            if (!(access instanceof CtFieldAccess || access instanceof CtSuperAccess)) {
                CtVariable<?> variable = access.getVariable().getDeclaration();
                if (variable != null && !variable.hasParent(element)) {
                    free.put(variable.getSimpleName(), variable);
                }
            }
        }
        return List.copyOf(free.values());
    }

    /** Whether it stands in a method of the file's class, so that a new method beside that one sees the same names. */
    static boolean isInPlainMethod(CtElement element, Draft draft) {
        CtMethod<?> method = element.getParent(CtMethod.class);
        return method != null && takesMembers(draft) && draft.type().equals(element.getParent(CtType.class));
    }

    static boolean takesMembers(Draft draft) {
        return draft.type().isClass() && !draft.type().isEnum() && !(draft.type() instanceof CtRecord);
    }
}
