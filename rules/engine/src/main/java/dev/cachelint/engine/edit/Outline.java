package dev.cachelint.engine.edit;

import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method's syntax, looked at from a node outwards. A trace says what values are; this says where they are written. */
public final class Outline {
    private final Method method;
    private final Trace trace;
    private final List<Object> nodes = new ArrayList<>();
    private final IdentityHashMap<Object, Object> parents = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Value> values = new IdentityHashMap<>();

    public Outline(Method method, Trace trace) {
        this.method = method;
        this.trace = trace;
        Body body = method.declaration().body();
        Deque<Object> open = new ArrayDeque<>();
        Trees.walk(body == null ? null : body.block(), node -> {
            if (node instanceof Expr || node instanceof Stmt || node instanceof Variable) {
                while (!open.isEmpty() && !spanOf(open.peek()).contains(spanOf(node))) {
                    open.pop();
                }
                parents.put(node, open.peek());
                open.push(node);
                nodes.add(node);
            }
        });
        trace.calls().forEach(call -> values.put(call.place().expr(), call));
        trace.arithmetic().forEach(sum -> values.putIfAbsent(sum.place().expr(), sum));
    }

    private static Span spanOf(Object node) {
        return node instanceof Expr expr
                ? expr.span()
                : node instanceof Stmt stmt ? stmt.span() : ((Variable) node).span();
    }

    /** The nodes of a kind in a statement or expression, itself included. */
    public static <T> List<T> within(@Nullable Object root, Class<T> kind) {
        List<T> found = new ArrayList<>();
        Trees.walk(root, node -> {
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
        });
        return found;
    }

    public static boolean isLogging(Expr.Call call) {
        return call.target() instanceof Expr.Name name
                && Term.LOGGER.isIn(name.name())
                && Term.LOG_LEVEL.has(call.name());
    }

    /** The name of the variable or field that an expression changes, if it does. */
    public static @Nullable String assigned(Expr expr) {
        if (expr instanceof Expr.Unary step
                && (step.operator() == Operator.INCREMENT || step.operator() == Operator.DECREMENT)) {
            return nameOf(step.operand());
        }
        return expr instanceof Expr.Assign assign ? nameOf(assign.target()) : null;
    }

    /** The last name of {@code x} or {@code a.x}, else nothing. */
    public static String nameOf(@Nullable Expr expr) {
        return expr instanceof Expr.Name name ? name.name() : expr instanceof Expr.Select select ? select.name() : "";
    }

    /** Whether it can stand before a dot, or after a cast, with no parentheses. */
    public static boolean isPrimary(Expr expr) {
        return expr instanceof Expr.Name
                || expr instanceof Expr.Select
                || expr instanceof Expr.Call
                || expr instanceof Expr.Parens
                || expr instanceof Expr.Literal;
    }

    /** The statements of a block, or the one that stands in its place. */
    public static List<Stmt> statementsOf(Stmt body) {
        return body instanceof Stmt.Block block ? block.statements() : List.of(body);
    }

    public Method method() {
        return method;
    }

    public Trace trace() {
        return trace;
    }

    public <T> Stream<T> all(Class<T> kind) {
        return nodes.stream().filter(kind::isInstance).map(kind::cast);
    }

    @Nullable
    public Object parent(@Nullable Object node) {
        return parents.get(node);
    }

    /** From the parent outwards. */
    public Stream<Object> ancestors(Object node) {
        return Stream.iterate(parent(node), Objects::nonNull, this::parent);
    }

    /** The innermost statement that holds it. */
    public @Nullable Stmt statementOf(Expr expr) {
        return ancestors(expr)
                .filter(Stmt.class::isInstance)
                .map(Stmt.class::cast)
                .findFirst()
                .orElse(null);
    }

    /** The expression with the parentheses round it. */
    public Expr withParens(Expr expr) {
        return parent(expr) instanceof Expr.Parens parens ? withParens(parens) : expr;
    }

    /** The value of a call or an operation. */
    public Value valueOf(Expr expr) {
        return values.getOrDefault(expr, Value.UNKNOWN);
    }

    /** The locals of this name, in any block. */
    public List<Variable> locals(String name) {
        return all(Variable.class)
                .filter(variable -> variable.name().equals(name))
                .toList();
    }

    public boolean declares(String name) {
        return !locals(name).isEmpty()
                || method.parameters().stream()
                        .anyMatch(parameter -> parameter.name().equals(name));
    }

    public Stream<Expr.Name> uses(String name) {
        return all(Expr.Name.class).filter(use -> use.name().equals(name));
    }

    public boolean assigns(String name) {
        return all(Expr.class).anyMatch(expr -> name.equals(assigned(expr)));
    }

    /** The name, with a number if the method already uses it. */
    public String freshName(String wanted) {
        String name = wanted;
        for (int number = 2; declares(name) || uses(name).findAny().isPresent(); number++) {
            name = wanted + number;
        }
        return name;
    }
}
