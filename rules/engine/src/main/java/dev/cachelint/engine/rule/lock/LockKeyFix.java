package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a word from the class's name into a lock's key, wherever the class takes, reads or releases that lock. */
record LockKeyFix(FixContext context) {
    private static final Pattern LEADING_LITERAL = Pattern.compile("\"([A-Za-z0-9_:.-]+)\"");

    Optional<Fix> of(Operation lock) {
        SourceType owner = lock.method().owner();
        String word = Words.of(owner.simpleName()).stream()
                .filter(each -> !Term.CLASS_ROLE.has(each) && Key.of(each).hasBusinessWord())
                .collect(Collectors.joining("-"));
        if (word.isEmpty() || isReleasedElsewhere(lock)) {
            return Optional.empty();
        }
        Map<Span, Expr> keys = new LinkedHashMap<>();
        for (Method method : owner.code()) {
            for (Operation other : context.facts().operations().in(method)) {
                if (isOnSameLock(other, lock)) {
                    Expr key = writtenKey(other);
                    if (key != null) {
                        keys.put(key.span(), key);
                    } else if (!isBoundToKey(other)) {
                        return Optional.empty();
                    }
                }
            }
        }
        Rewrite rewrite = context.rewrite(lock.method());
        rewrite.review(
                "old and new nodes stop excluding each other during a rolling deploy, and so does any other class that takes this lock");
        keys.values().forEach(key -> insert(word, key, owner.file().text(), rewrite));
        return keys.isEmpty() ? Optional.empty() : rewrite.as("Put '" + word + "' in the key");
    }

    private boolean isReleasedElsewhere(Operation lock) {
        return context.facts().operations().onKeysLike(lock.key()).stream()
                .anyMatch(other -> (other.effect() == Effect.DELETE || other.effect() == Effect.SCRIPT)
                        && other.isOutermost()
                        && !other.method().owner().equals(lock.method().owner())
                        && context.facts().operations().onKeysLike(lock.key()).stream()
                                .noneMatch(taken -> taken.effect() == Effect.SET_IF_ABSENT
                                        && taken.method()
                                                .owner()
                                                .equals(other.method().owner())));
    }

    /** A bare id has no text to be known by, so there it must be the same value, or a release of this very lock. */
    private boolean isOnSameLock(Operation other, Operation lock) {
        if (!other.key().pattern().equals(lock.key().pattern())
                || (other.inner() != null && isOnSameLockHere(other, lock))) {
            return false;
        }
        return !lock.key().family().isEmpty()
                || context.facts().locks().sameKey(lock).contains(other)
                || Locks.releases(other.method());
    }

    /** A call of the class's own method that already has the whole key. */
    private static boolean isOnSameLockHere(Operation call, Operation lock) {
        Operation inner = Objects.requireNonNull(call.inner());
        return inner.method().owner().equals(lock.method().owner())
                && call.path().stream()
                        .skip(1)
                        .anyMatch(step -> step.method()
                                        .owner()
                                        .equals(lock.method().owner())
                                && step.key().pattern().equals(lock.key().pattern())
                                && (step.equals(lock) || !step.key().family().isEmpty()));
    }

    /** As {@code tryLock()} is, on a lock that was named earlier. */
    private static boolean isBoundToKey(Operation operation) {
        return operation.inner() == null
                && operation.command().row().roles().stream().noneMatch(role -> role == Role.KEY || role == Role.KEYS);
    }

    /** The text argument that the key is made from, or the initializer of a local that is named for it. */
    private @Nullable Expr writtenKey(Operation operation) {
        if (!(operation.call() instanceof Value.Call call) || isBoundToKey(operation)) {
            return null;
        }
        Outline outline = context.outline(operation.method());
        for (Value argument : call.arguments()) {
            if (Values.contains(operation.command().keyValue(), part -> Values.same(part, argument))) {
                Expr key = Length.argument(call, argument);
                Value value = argument;
                if (key instanceof Expr.Call list
                        && list.arguments().size() == 1
                        && context.resolver().means(argument, Meaning.SAME)) {
                    key = list.arguments().get(0);
                    value = ((Value.Call) argument).argument(0);
                }
                return key != null && context.resolver().typeOf(value).is(TypeGroup.STRING)
                        ? definition(outline, key)
                        : null;
            }
        }
        return null;
    }

    private static @Nullable Expr definition(Outline outline, Expr key) {
        String name = Outline.nameOf(key);
        List<Variable> locals = key instanceof Expr.Name ? outline.locals(name) : List.of();
        return locals.size() == 1
                        && !outline.assigns(name)
                        && Term.LOCK_NAME.isIn(name)
                        && locals.get(0).initializer() != null
                ? locals.get(0).initializer()
                : key;
    }

    private static void insert(String word, Expr key, String text, Rewrite rewrite) {
        Matcher literal = LEADING_LITERAL
                .matcher(text)
                .region(key.span().start(), key.span().end());
        if (literal.lookingAt() && (key instanceof Expr.Literal || key instanceof Expr.Binary)) {
            String start = literal.group(1);
            char last = start.charAt(start.length() - 1);
            rewrite.insert(
                    literal.end(1),
                    !Character.isLetterOrDigit(last)
                            ? word + last
                            : ":" + word + (literal.end() == key.span().end() ? "" : ":"));
        } else if (Outline.isPrimary(key) || key instanceof Expr.Binary) {
            rewrite.insert(key.span().start(), "\"" + word + ":\" + ");
        } else {
            rewrite.surround(key.span(), "\"" + word + ":\" + (", key.span(), ")");
        }
    }
}
