package dev.cachelint.errorprone.mutation;

import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import spoon.reflect.code.CtCase;
import spoon.reflect.code.CtExpression;
import spoon.reflect.code.CtFieldRead;
import spoon.reflect.code.CtInvocation;
import spoon.reflect.code.CtTypeAccess;
import spoon.reflect.code.CtVariableAccess;
import spoon.reflect.cu.position.CompoundSourcePosition;
import spoon.reflect.declaration.CtAnnotation;
import spoon.reflect.declaration.CtElement;
import spoon.reflect.declaration.CtField;
import spoon.reflect.declaration.CtRecord;
import spoon.reflect.declaration.CtType;
import spoon.reflect.declaration.CtVariable;
import spoon.reflect.reference.CtExecutableReference;
import spoon.reflect.reference.CtFieldReference;
import spoon.reflect.reference.CtPackageReference;
import spoon.reflect.reference.CtTypeReference;

/** Rewrites that spell the same code in another way. */
final class Spellings {
    private Spellings() {}

    /** Names are evidence, so the new one keeps the old words: {@code ttlMillis} becomes {@code theTtlMillis}. */
    static void rename(Draft draft, Random random) {
        for (CtVariable<?> variable : draft.all(CtVariable.class)) {
            if (!isPrivate(variable, draft) || random.nextBoolean()) {
                continue;
            }
            String name = variable.getSimpleName();
            String renamed = name.matches("[A-Z][A-Z_\\d]*")
                    ? "THE_" + name
                    : "the" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
            int declared = variable.getPosition() instanceof CompoundSourcePosition position
                    ? position.getNameStart()
                    : Draft.start(variable);
            draft.replace(declared, declared + name.length(), renamed);
            Set<Integer> uses = new TreeSet<>();
            for (CtVariableAccess<?> access : draft.all(CtVariableAccess.class)) {
                if (access.getVariable().getSimpleName().equals(name) && refersTo(access, variable)) {
                    uses.add(Draft.start(access) + draft.text(access).lastIndexOf(name));
                }
            }
            uses.forEach(at -> draft.replace(at, at + name.length(), renamed));
        }
    }

    private static boolean refersTo(CtVariableAccess<?> access, CtVariable<?> variable) {
        CtVariable<?> declaration = access.getVariable().getDeclaration();
        return declaration != null && declaration.getPosition().equals(variable.getPosition());
    }

    /** Lombok and records make methods from the names of fields. */
    private static boolean isPrivate(CtVariable<?> variable, Draft draft) {
        if (variable.getParent(CtType.class) instanceof CtRecord) {
            return false;
        }
        return !(variable instanceof CtField<?> field)
                || (field.isPrivate() && !draft.text(0, Draft.end(draft.type())).contains("lombok"));
    }

    static void parenthesise(Draft draft, Random random) {
        for (CtExpression<?> value : Expressions.valuesIn(draft)) {
            if (random.nextInt(3) == 0) {
                draft.insert(Draft.start(value), "(");
                draft.insert(Draft.end(value), ")");
            }
        }
    }

    /** Writes out packages, {@code this}, and the classes of static members. */
    static void qualify(Draft draft, Random random) {
        Set<Integer> done = new HashSet<>();
        BiConsumer<CtElement, String> prefix = (element, qualifier) -> {
            if (random.nextBoolean() && done.add(Draft.start(element))) {
                draft.insert(Draft.start(element), qualifier + ".");
            }
        };
        for (CtTypeReference<?> type : draft.all(CtTypeReference.class)) {
            if (!(type.getParent() instanceof CtAnnotation)) {
                qualifier(type, type, draft).ifPresent(home -> prefix.accept(type, home));
            }
        }
        for (CtInvocation<?> call : draft.all(CtInvocation.class)) {
            if (call.getTarget() instanceof CtTypeAccess<?> access && Draft.isWritten(access)) {
                qualifier(access.getAccessedType(), access, draft).ifPresent(home -> prefix.accept(access, home));
            }
        }
        for (CtFieldRead<?> read : draft.all(CtFieldRead.class)) {
            CtFieldReference<?> field = read.getVariable();
            if (draft.text(read).equals(field.getSimpleName()) && !(read.getParent() instanceof CtCase)) {
                owner(read, field.getDeclaringType(), field.isStatic()).ifPresent(owner -> prefix.accept(read, owner));
            }
        }
        for (CtInvocation<?> call : draft.all(CtInvocation.class)) {
            CtExecutableReference<?> method = call.getExecutable();
            if (draft.text(call).startsWith(method.getSimpleName() + "(")
                    && call.getTarget() != null
                    && call.getTarget().isImplicit()) {
                owner(call, method.getDeclaringType(), method.isStatic())
                        .ifPresent(owner -> prefix.accept(call, owner));
            }
        }
    }

    /** The package of a top-level type that is written by its simple name. */
    private static Optional<String> qualifier(CtTypeReference<?> type, CtElement written, Draft draft) {
        return Optional.ofNullable(type.getPackage())
                .filter(home -> draft.text(written).matches("(?s)" + Pattern.quote(type.getSimpleName()) + "(<.*)?"))
                .filter(home -> !home.isUnnamedPackage() && !isHidden(home, draft))
                .map(CtPackageReference::getQualifiedName);
    }

    /** A variable called {@code redis} hides the package {@code redis.clients}. */
    private static boolean isHidden(CtPackageReference home, Draft draft) {
        return draft.all(CtVariable.class).stream()
                .anyMatch(variable -> (home.getQualifiedName() + ".").startsWith(variable.getSimpleName() + "."));
    }

    private static Optional<String> owner(CtElement use, @Nullable CtTypeReference<?> declaring, boolean isStatic) {
        if (declaring == null
                || !declaring
                        .getQualifiedName()
                        .equals(use.getParent(CtType.class).getQualifiedName())
                || declaring.isAnonymous()) {
            return Optional.empty();
        }
        return Optional.of(isStatic ? declaring.getSimpleName() : "this");
    }
}
