package dev.cachelint.engine.edit;

import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.SyntaxNode;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method's syntax, looked at from a node outwards. A trace says what values are; this says where they are written. */
public final class Outline {
    private final Method method;
    private final Trace trace;
    private final List<SyntaxNode> nodes;
    private final IdentityHashMap<Object, SyntaxNode> parents = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Value> values = new IdentityHashMap<>();

    public Outline(Method method, Trace trace) {
        this.method = method;
        this.trace = trace;
        Body body = method.declaration().body();
        this.nodes = Trees.within(body == null ? null : body.block(), SyntaxNode.class);
        Deque<SyntaxNode> open = new ArrayDeque<>();
        for (SyntaxNode node : nodes) {
            while (!open.isEmpty() && !open.peek().contains(node)) {
                open.pop();
            }
            parents.put(node, open.peek());
            open.push(node);
        }
        trace.calls().forEach(call -> values.put(call.place().expr(), call));
        trace.arithmetic().forEach(sum -> values.putIfAbsent(sum.place().expr(), sum));
    }

    public static boolean isLogging(Expr.Call call) {
        return call.target() instanceof Expr.Name name
                && Term.LOGGER.isIn(name.name())
                && Term.LOG_LEVEL.has(call.name());
    }

    /** The name of the variable or field that an expression changes, if it does. */
    public static @Nullable String assigned(Expr expr) {
        return Trees.targetOf(expr) == null ? null : nameOf(Trees.targetOf(expr));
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

    /** The last statement of a block, or the one that stands in its place. */
    public static @Nullable Stmt lastOf(@Nullable Stmt body) {
        List<Stmt> statements = body == null ? List.of() : statementsOf(body);
        return statements.isEmpty() ? null : statements.get(statements.size() - 1);
    }

    /** Whether its last statement takes control elsewhere. */
    public static boolean leaves(@Nullable Stmt body) {
        Stmt last = lastOf(body);
        return last instanceof Stmt.Return
                || last instanceof Stmt.Throw
                || last instanceof Stmt.Continue
                || last instanceof Stmt.Break;
    }

    /** The call that is a whole statement. */
    public static Optional<Expr.Call> callOf(@Nullable Stmt stmt) {
        return stmt instanceof Stmt.Evaluate evaluate && evaluate.expression() instanceof Expr.Call call
                ? Optional.of(call)
                : Optional.empty();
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

    /** The ancestors of a kind. */
    public <T> Stream<T> enclosing(SyntaxNode node, Class<T> kind) {
        return ancestors(node).filter(kind::isInstance).map(kind::cast);
    }

    /** The innermost statement that holds it. */
    public @Nullable Stmt statementOf(Expr expr) {
        return enclosing(expr, Stmt.class).findFirst().orElse(null);
    }

    /** The statement before which to declare a local, so that all these uses can see it. */
    public Optional<Stmt> placeForLocal(List<? extends Expr> uses) {
        Expr first =
                Collections.min(uses, Comparator.comparingInt(use -> use.span().start()));
        return enclosing(first, Stmt.class)
                .filter(stmt -> parent(stmt) instanceof Stmt.Block block
                        && uses.stream().allMatch(block::contains))
                .findFirst();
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

    /** The local that the expression names, where the method has just one of that name. */
    public @Nullable Variable onlyLocal(@Nullable Expr expr) {
        List<Variable> named = expr instanceof Expr.Name name ? locals(name.name()) : List.of();
        return named.size() == 1 ? named.get(0) : null;
    }

    /** Whether the block that declares a local also holds the expression. */
    public boolean isInBlockOf(Variable local, Expr expr) {
        return parent(parent(local)) instanceof Stmt.Block block && block.contains(expr);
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
        return Words.numbered(
                wanted, name -> !declares(name) && uses(name).findAny().isEmpty());
    }
}
