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
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
        for (Operation other : context.facts().locks().alikeInClass(lock).toList()) {
            if (isOnSameLock(other, lock) && !isBoundToKey(other)) {
                Expr key = writtenKey(other);
                if (key == null) {
                    return Optional.empty();
                }
                keys.put(key.span(), key);
            }
        }
        Rewrite rewrite = context.rewrite(lock.method());
        rewrite.review(
                "old and new nodes stop excluding each other during a rolling deploy, and so does any other class that takes this lock");
        keys.values().forEach(key -> insert(word, key, owner.file().text(), rewrite));
        return keys.isEmpty() ? Optional.empty() : rewrite.as("Put '" + word + "' in the key");
    }

    /** By a class that does not take the lock itself. */
    private boolean isReleasedElsewhere(Operation lock) {
        List<Operation> alike = context.facts().operations().onKeysLike(lock.key());
        Set<SourceType> takers = new HashSet<>(Set.of(lock.method().owner()));
        alike.stream()
                .filter(other -> other.effect() == Effect.SET_IF_ABSENT)
                .forEach(taken -> takers.add(taken.method().owner()));
        return alike.stream()
                .filter(other -> other.effect() == Effect.DELETE || other.effect() == Effect.SCRIPT)
                .anyMatch(release -> release.isOutermost()
                        && !takers.contains(release.method().owner()));
    }

    /** A bare id has no text to be known by, so there it must be the same value, or a release of this very lock. */
    private boolean isOnSameLock(Operation other, Operation lock) {
        return !callsOwnWrapper(other, lock)
                && (!lock.key().family().isEmpty()
                        || context.facts().operations().onSameKey(lock).contains(other)
                        || Locks.releases(other.method()));
    }

    /** A call of the class's own method that already has the whole key. */
    private static boolean callsOwnWrapper(Operation call, Operation lock) {
        SourceType owner = lock.method().owner();
        Operation inner = call.inner();
        return inner != null
                && inner.method().owner().equals(owner)
                && inner.path().stream()
                        .filter(step -> step.method().owner().equals(owner))
                        .filter(step -> step.key().pattern().equals(lock.key().pattern()))
                        .anyMatch(step ->
                                step.equals(lock) || !step.key().family().isEmpty());
    }

    /** As {@code tryLock()} is, on a lock that was named earlier. */
    private static boolean isBoundToKey(Operation operation) {
        return operation.inner() == null
                && operation.command().row().roles().stream().noneMatch(role -> role == Role.KEY || role == Role.KEYS);
    }

    /** The text argument that the key is made from, or the initializer of a local that is named for it. */
    private @Nullable Expr writtenKey(Operation operation) {
        if (!(operation.call() instanceof Value.Call call)) {
            return null;
        }
        Outline outline = context.outline(operation.method());
        for (Value argument : call.arguments()) {
            if (Values.contains(operation.command().keyValue(), part -> Values.same(part, argument))) {
                Expr key = Length.argument(call, argument);
                Value value = argument;
                if (key instanceof Expr.Call list
                        && list.arguments().size() == 1
                        && context.resolver().means(argument, Meaning.SAME)
                        && !context.resolver().typeOf(argument).is(TypeGroup.STRING)) {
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

    private static Expr definition(Outline outline, Expr key) {
        Variable local = outline.onlyLocal(key);
        return local != null && !outline.assigns(local.name()) && Term.LOCK_NAME.isIn(local.name())
                ? Objects.requireNonNullElse(local.initializer(), key)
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
