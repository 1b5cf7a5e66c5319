package dev.cachelint.errorprone.mutation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import spoon.reflect.code.BinaryOperatorKind;
import spoon.reflect.code.CtAbstractInvocation;
import spoon.reflect.code.CtAssignment;
import spoon.reflect.code.CtBinaryOperator;
import spoon.reflect.code.CtBlock;
import spoon.reflect.code.CtExpression;
import spoon.reflect.code.CtFieldRead;
import spoon.reflect.code.CtInvocation;
import spoon.reflect.code.CtLambda;
import spoon.reflect.code.CtLiteral;
import spoon.reflect.code.CtLocalVariable;
import spoon.reflect.code.CtReturn;
import spoon.reflect.code.CtTry;
import spoon.reflect.code.CtTypeAccess;
import spoon.reflect.code.CtUnaryOperator;
import spoon.reflect.code.CtVariableRead;
import spoon.reflect.declaration.CtElement;
import spoon.reflect.declaration.CtMethod;
import spoon.reflect.declaration.CtVariable;
import spoon.reflect.path.CtRole;
import spoon.reflect.reference.CtTypeReference;

/** Rewrites that move an expression into a variable or a method. */
final class Extractions {
    private static final Pattern CLIENT = Pattern.compile(
            "(org\\.springframework\\.data\\.redis\\.core|redis\\.clients|io\\.lettuce|org\\.redisson)\\..*(?<!Params|Args)");
    private static final Set<String> PLAIN_VALUES =
            Set.of("int", "long", "double", "boolean", "String", "java.time.Duration", "java.util.concurrent.TimeUnit");

    private Extractions() {}

    private static List<CtExpression<?>> someOf(List<CtExpression<?>> values, Draft draft, Random random) {
        List<CtExpression<?>> chosen = new ArrayList<>(values);
        chosen.removeIf(value -> random.nextInt(3) > 0
                || !draft.isOneLine(Draft.start(value), Draft.end(value))
                || !Expressions.isMovable(value));
        Collections.shuffle(chosen, random);
        return chosen;
    }

    static void locals(Draft draft, Random random) {
        Set<Integer> statements = new HashSet<>();
        for (CtExpression<?> value : someOf(Expressions.valuesIn(draft), draft, random)) {
            CtElement statement = statementThatStartsWith(value);
            Optional<String> type = Expressions.typeOf(value);
            if (statement != null
                    && type.isPresent()
                    && draft.isOneLine(Draft.start(statement), Draft.end(value))
                    && statements.add(Draft.start(statement))) {
                String name = draft.freshName();
                boolean infer = random.nextInt(4) == 0 && !type.get().contains("<");
                draft.insert(
                        Draft.start(statement),
                        "%s %s = %s; ".formatted(infer ? "var" : type.get(), name, draft.text(value)));
                draft.replace(value, name);
            }
        }
    }

    /** The statement of a block that always computes the value once, and does nothing that matters before it. */
    private static @Nullable CtElement statementThatStartsWith(CtExpression<?> value) {
        CtElement at = value;
        while (!(at.getParent() instanceof CtBlock)) {
            CtElement parent = at.getParent();
            boolean always = parent instanceof CtBinaryOperator<?> operator
                    ? at.getRoleInParent() == CtRole.LEFT_OPERAND
                            || !Set.of(BinaryOperatorKind.AND, BinaryOperatorKind.OR)
                                    .contains(operator.getKind())
                    : parent instanceof CtAbstractInvocation
                            || parent instanceof CtLocalVariable
                            || parent instanceof CtAssignment
                            || parent instanceof CtUnaryOperator
                            || parent instanceof CtReturn
                            || at.getRoleInParent() == CtRole.CONDITION;
            if (!always) {
                return null;
            }
            at = parent;
        }
        boolean overtakes = Expressions.within(at, CtInvocation.class).stream()
                .filter(Draft::isWritten)
                .anyMatch(call -> call.getExecutable().isConstructor()
                        || (Draft.end(call) <= Draft.start(value)
                                && !call.getArguments().isEmpty()));
        return overtakes || at.getParent().isImplicit() ? null : at;
    }

    static void constants(Draft draft, Random random) {
        for (CtExpression<?> value : someOf(Expressions.valuesIn(draft), draft, random)) {
            Optional<String> type = Expressions.typeOf(value).filter(PLAIN_VALUES::contains);
            if (Expressions.takesMembers(draft) && type.isPresent() && isConstant(value) && draft.isUntouched(value)) {
                String name = draft.freshName().toUpperCase(Locale.ROOT);
                draft.addFirst("private static final %s %s = %s;".formatted(type.get(), name, draft.text(value)));
                draft.replace(value, name);
            }
        }
    }

    private static boolean isConstant(CtExpression<?> value) {
        if (value instanceof CtBinaryOperator<?> operator) {
            return isConstant(operator.getLeftHandOperand()) && isConstant(operator.getRightHandOperand());
        }
        if (value instanceof CtInvocation<?> call) {
            return call.getTarget() instanceof CtTypeAccess<?> owner
                    && owner.getAccessedType().getSimpleName().equals("Duration")
                    && call.getArguments().stream().allMatch(Extractions::isConstant);
        }
        return value instanceof CtLiteral
                || (value instanceof CtFieldRead<?> read
                        && read.getTarget() instanceof CtTypeAccess<?> owner
                        && owner.getAccessedType().getSimpleName().equals("TimeUnit"));
    }

    /** A number, text, duration or condition gets a method of its own. */
    static void methods(Draft draft, Random random) {
        for (CtExpression<?> value : someOf(Expressions.valuesIn(draft), draft, random)) {
            if (!(value instanceof CtVariableRead)
                    && Expressions.typeOf(value).filter(PLAIN_VALUES::contains).isPresent()) {
                extract(draft, value, Expressions.freeVariables(value), List.of(), draft.text(value));
            }
        }
    }

    /** A call on a client moves into a method that passes its arguments on. */
    static void wrappers(Draft draft, Random random) {
        for (CtInvocation<?> call : draft.all(CtInvocation.class)) {
            CtExpression<?> client = call.getTarget();
            if (client != null
                    && Draft.isWritten(client)
                    && client.getType() != null
                    && CLIENT.matcher(client.getType().getQualifiedName()).matches()
                    && !(client instanceof CtTypeAccess)
                    && !call.getArguments().isEmpty()
                    && draft.isOneLine(Draft.start(call), Draft.end(call))
                    && Expressions.isMovable(call)
                    && random.nextBoolean()) {
                String start = draft.text(client) + "." + call.getExecutable().getSimpleName();
                extract(draft, call, Expressions.freeVariables(client), call.getArguments(), start);
            }
        }
    }

    /** The new method takes the variables, then any arguments, which it passes to the call that {@code code} begins. */
    private static void extract(
            Draft draft,
            CtExpression<?> value,
            List<CtVariable<?>> variables,
            List<CtExpression<?>> arguments,
            String code) {
        List<Optional<String>> types = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<String> given = new ArrayList<>();
        for (CtVariable<?> variable : variables) {
            types.add(Expressions.written(variable.getType()));
            names.add(variable.getSimpleName());
            given.add(variable.getSimpleName());
        }
        for (CtExpression<?> argument : arguments) {
            types.add(Expressions.typeOf(argument));
            names.add(draft.freshName());
            given.add(draft.text(argument));
        }
        Optional<String> result = Expressions.typeOf(value);
        if (result.isEmpty()
                || types.contains(Optional.<String>empty())
                || !Expressions.isInPlainMethod(value, draft)
                || !draft.isUntouched(value)) {
            return;
        }
        CtMethod<?> from = value.getParent(CtMethod.class);
        List<String> thrown = from.getThrownTypes().stream()
                .map(CtTypeReference::getQualifiedName)
                .sorted()
                .toList();
        boolean caught = Expressions.within(from, CtTry.class).stream()
                .anyMatch(attempt -> !attempt.getCatchers().isEmpty() && value.hasParent(attempt));
        // There, the new method could not declare what the old one does.
        if (caught || (!thrown.isEmpty() && value.getParent(CtLambda.class) != null)) {
            return;
        }
        String name = draft.freshName();
        String parameters = IntStream.range(0, names.size())
                .mapToObj(i -> types.get(i).orElseThrow() + " " + names.get(i))
                .collect(Collectors.joining(", "));
        String passed =
                arguments.isEmpty() ? "" : "(" + String.join(", ", names.subList(variables.size(), names.size())) + ")";
        draft.addLast(
                "private %s%s %s(%s)%s { %s%s; }"
                        .formatted(
                                from.isStatic() ? "static " : "",
                                result.get(),
                                name,
                                parameters,
                                thrown.isEmpty() ? "" : " throws " + String.join(", ", thrown),
                                result.get().equals("void") ? "" : "return ",
                                code + passed),
                value);
        draft.replace(value, name + "(" + String.join(", ", given) + ")");
    }
}
