package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of expressions once an acquire has failed: a literal, one of the marks here, or {@link #UNKNOWN}. */
final class KnownValues {
    static final Object UNKNOWN = Mark.UNKNOWN;
    static final Object NULL = Mark.NULL;

    private enum Mark {
        UNKNOWN,
        NULL,
        NOT_NULL
    }

    private final FixContext context;
    private final Outline outline;
    private final List<Object> lock;
    private final Expr acquire;
    private final Object reply;
    private final Map<String, Object> variables = new HashMap<>();
    private final Set<String> madeFromReply = new HashSet<>();
    private final Set<Span> evaluated = new HashSet<>();

    KnownValues(FixContext context, Operation attempt, Object reply) {
        this.context = context;
        this.outline = context.outline(attempt.method());
        this.lock = attempt.key().identity();
        this.acquire = attempt.place().expr();
        this.reply = reply;
        // The acquire has used these variables, so a later "lock != null" holds.
        for (Value used : Values.parts(attempt.call())) {
            Values.sources(used, part -> !(part instanceof Value.Named))
                    .forEach(alias -> variables.put(Values.nameOf(alias), Mark.NOT_NULL));
        }
    }

    static Object of(@Nullable Object literal) {
        return literal == null ? NULL : literal;
    }

    static boolean isKnown(Object value) {
        return !value.equals(UNKNOWN);
    }

    /** A Boolean, or {@link #UNKNOWN}. */
    static Object truth(Object value) {
        return value instanceof Boolean ? value : value.equals(NULL) ? false : UNKNOWN;
    }

    boolean hasEvaluated(Expr call) {
        return evaluated.contains(call.span());
    }

    void assign(String variable, Expr source, Object value) {
        variables.put(variable, value);
        if (dependsOnReply(source)) {
            madeFromReply.add(variable);
        }
    }

    void forgetAssignedIn(Object node) {
        Trees.within(node, Expr.class).forEach(expr -> variables.remove(Outline.assigned(expr)));
    }

    boolean dependsOnReply(Object node) {
        return Trees.has(node, Expr.class, expr -> isAcquire(expr) || madeFromReply.contains(Outline.nameOf(expr)));
    }

    /** Whether it may tell that the acquire failed: by the reply, or by asking who holds the lock. */
    boolean concernsLock(Object node) {
        return dependsOnReply(node)
                || Trees.within(node, Expr.Call.class).stream()
                        .flatMap(this::effectsOnLock)
                        .anyMatch(effect -> effect == Effect.GET || effect == Effect.IS_HELD);
    }

    private Stream<Effect> effectsOnLock(Expr.Call call) {
        List<Operation> operations =
                outline.valueOf(call) instanceof Value.Call made ? context.operationsAt(made.place()) : List.of();
        return operations.stream()
                .filter(operation -> operation.key().identity().equals(lock))
                .map(Operation::effect)
                .filter(effect -> effect != Effect.LOCK);
    }

    boolean isAcquire(Expr expr) {
        return expr.span().equals(acquire.span());
    }

    Object evaluate(Expr expr) {
        if (isAcquire(expr)) return reply;
        if (expr instanceof Expr.Literal literal) return of(literal.value());
        if (expr instanceof Expr.Parens parens) return evaluate(parens.inner());
        if (expr instanceof Expr.Cast cast) return evaluate(cast.operand());
        if (expr instanceof Expr.Call call) return call(call);
        if (expr instanceof Expr.Binary binary) return binary(binary);
        if (expr instanceof Expr.Name name) return variables.getOrDefault(name.name(), UNKNOWN);
        if (expr instanceof Expr.Select select) {
            Meaning meaning = LibraryFacts.BUILT_IN.byName(select.name(), Fact.CONSTANT);
            return meaning == Meaning.TRUE || meaning == Meaning.FALSE ? meaning == Meaning.TRUE : UNKNOWN;
        }
        if (expr instanceof Expr.Unary unary && unary.operator() == Operator.NOT) {
            return not(evaluate(unary.operand()));
        }
        if (expr instanceof Expr.Assign assign && assign.operator() == null) {
            Object value = evaluate(assign.value());
            assign(Outline.nameOf(assign.target()), assign.value(), value);
            return value;
        }
        if (expr instanceof Expr.Conditional choice) {
            Object taken =
                    choice.whenTrue().contains(acquire) || choice.whenFalse().contains(acquire)
                            ? choice.whenTrue().contains(acquire)
                            : truth(evaluate(choice.condition()));
            return taken instanceof Boolean first ? evaluate(first ? choice.whenTrue() : choice.whenFalse()) : UNKNOWN;
        }
        forgetAssignedIn(expr);
        return UNKNOWN;
    }

    private static Object not(Object value) {
        return truth(value) instanceof Boolean truth ? !truth : UNKNOWN;
    }

    private Object call(Expr.Call call) {
        evaluated.add(call.span());
        List<Effect> effects = effectsOnLock(call).distinct().toList();
        if (effects.equals(List.of(Effect.IS_LOCKED)) || effects.equals(List.of(Effect.EXISTS))) {
            // Another holder has it.
            return true;
        }
        if (!(outline.valueOf(call) instanceof Value.Call made)) {
            return UNKNOWN;
        }
        int count = call.arguments().size();
        Object target = call.target() == null ? UNKNOWN : operand(call.target(), made.receiver());
        Object first = count == 0 ? target : operand(call.arguments().get(0), made.argument(0));
        Object second = count == 2 ? operand(call.arguments().get(1), made.argument(1)) : target;
        return switch (made.meaningByName()) {
            case SAME -> first instanceof Boolean || first.equals(NULL) ? first : UNKNOWN;
            case EQUALS -> equal(first, second);
            case IS_NULL -> equal(first, NULL);
            case NOT_NULL -> not(equal(first, NULL));
            case OR_ELSE -> count != 1 ? UNKNOWN : target.equals(NULL) ? first : target;
            default -> UNKNOWN;
        };
    }

    /** It may be a constant such as {@code LOCK_SUCCESS}. */
    private Object operand(Expr expr, Value traced) {
        Object value = evaluate(expr);
        return !isKnown(value)
                        && traced instanceof Value.Member
                        && context.resolver().core(traced) instanceof Value.Constant constant
                ? of(constant.value())
                : value;
    }

    private Object binary(Expr.Binary binary) {
        Operator operator = binary.operator();
        if (operator.isLogical()) {
            Boolean deciding = operator == Operator.OR;
            Object left = binary.right().contains(acquire) ? !deciding : truth(evaluate(binary.left()));
            Object right = left.equals(deciding) ? left : truth(evaluate(binary.right()));
            return isKnown(left) || right.equals(deciding) ? right : UNKNOWN;
        }
        if (!(outline.valueOf(binary) instanceof Value.Arithmetic traced)) {
            return UNKNOWN;
        }
        Object left = operand(binary.left(), traced.left());
        Object right = operand(binary.right(), traced.right());
        return switch (operator) {
            case EQUAL -> equal(left, right);
            case NOT_EQUAL -> not(equal(left, right));
            case LESS -> less(left, right);
            case GREATER -> less(right, left);
            case LESS_OR_EQUAL -> not(less(right, left));
            case GREATER_OR_EQUAL -> not(less(left, right));
            default -> UNKNOWN;
        };
    }

    private static Object less(Object left, Object right) {
        return number(left) instanceof Double one && number(right) instanceof Double other
                ? one.compareTo(other) < 0
                : UNKNOWN;
    }

    /** A client that counts answers 0 where another answers false. */
    private static Object number(Object value) {
        return value instanceof Number number
                ? (Object) number.doubleValue()
                : value.equals(false) ? (Object) 0.0 : value;
    }

    private static Object equal(Object one, Object other) {
        if (one.equals(Mark.NOT_NULL) || other.equals(Mark.NOT_NULL)) {
            return one.equals(NULL) || other.equals(NULL) ? false : UNKNOWN;
        }
        return isKnown(one) && isKnown(other) ? number(one).equals(number(other)) : UNKNOWN;
    }
}
