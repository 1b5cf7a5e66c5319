package dev.cachelint.engine.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks the model. */
public final class Trees {
    private Trees() {}

    /** Visits a statement or expression and all within it, parents first, bodies of lambdas and classes included. */
    public static void walk(@Nullable Object node, Consumer<Object> visitor) {
        if (node instanceof List<?> nodes) {
            for (Object each : nodes) {
                walk(each, visitor);
            }
        } else if (node != null) {
            visitor.accept(node);
            walk(
                    node instanceof Expr expr
                            ? parts(expr)
                            : node instanceof Stmt stmt ? parts(stmt) : otherParts(node),
                    visitor);
        }
    }

    /** The nodes of a kind in a statement or expression, itself included. */
    public static <T> List<T> within(@Nullable Object root, Class<T> kind) {
        List<T> found = new ArrayList<>();
        walk(root, node -> {
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
        });
        return found;
    }

    /** Whether there is a node of a kind in a statement or expression. */
    public static boolean has(@Nullable Object root, Class<?> kind) {
        return !within(root, kind).isEmpty();
    }

    public static <T> boolean has(@Nullable Object root, Class<T> kind, Predicate<T> test) {
        return within(root, kind).stream().anyMatch(test);
    }

    /** What an assignment, an increment or a decrement changes. */
    public static @Nullable Expr targetOf(Object node) {
        if (node instanceof Expr.Unary step
                && (step.operator() == Operator.INCREMENT || step.operator() == Operator.DECREMENT)) {
            return step.operand();
        }
        return node instanceof Expr.Assign assign ? assign.target() : null;
    }

    public static Expr withoutParens(Expr expr) {
        return expr instanceof Expr.Parens parens ? withoutParens(parens.inner()) : expr;
    }

    private static @Nullable Object parts(Expr expr) {
        if (expr instanceof Expr.Call call) return Arrays.asList(call.target(), call.arguments());
        if (expr instanceof Expr.Select select) return select.target();
        if (expr instanceof Expr.Binary binary) return List.of(binary.left(), binary.right());
        if (expr instanceof Expr.New creation) return Arrays.asList(creation.arguments(), creation.body());
        if (expr instanceof Expr.NewArray array) return array.elements();
        if (expr instanceof Expr.Index index) return List.of(index.array(), index.index());
        if (expr instanceof Expr.Unary unary) return unary.operand();
        if (expr instanceof Expr.Assign assign) return List.of(assign.target(), assign.value());
        if (expr instanceof Expr.Conditional choice)
            return List.of(choice.condition(), choice.whenTrue(), choice.whenFalse());
        if (expr instanceof Expr.Cast cast) return cast.operand();
        if (expr instanceof Expr.Parens parens) return parens.inner();
        if (expr instanceof Expr.Lambda lambda) return List.of(lambda.parameters(), lambda.body());
        if (expr instanceof Expr.MethodRef reference) return reference.target();
        if (expr instanceof Expr.InstanceOf test) return List.of(test.operand(), test.bindings());
        if (expr instanceof Expr.Switch choice) return List.of(choice.selector(), choice.cases());
        return null;
    }

    private static @Nullable Object parts(Stmt stmt) {
        if (stmt instanceof Stmt.Evaluate evaluate) return evaluate.expression();
        if (stmt instanceof Stmt.Block block) return block.statements();
        if (stmt instanceof Stmt.Locals locals) return locals.variables();
        if (stmt instanceof Stmt.LocalType local) return local.type();
        if (stmt instanceof Stmt.If test) return Arrays.asList(test.condition(), test.then(), test.otherwise());
        if (stmt instanceof Stmt.Loop loop)
            return Arrays.asList(loop.setup(), loop.condition(), loop.updates(), loop.body());
        if (stmt instanceof Stmt.ForEach loop) return List.of(loop.variable(), loop.iterable(), loop.body());
        if (stmt instanceof Stmt.Switch choice) return List.of(choice.selector(), choice.cases());
        if (stmt instanceof Stmt.Try attempt)
            return Arrays.asList(attempt.resources(), attempt.body(), attempt.catches(), attempt.finalizer());
        if (stmt instanceof Stmt.Synchronized guarded) return List.of(guarded.monitor(), guarded.body());
        if (stmt instanceof Stmt.Labeled labeled) return labeled.body();
        if (stmt instanceof Stmt.Return exit) return exit.value();
        if (stmt instanceof Stmt.Yield exit) return exit.value();
        if (stmt instanceof Stmt.Throw exit) return exit.value();
        return null;
    }

    private static @Nullable Object otherParts(Object node) {
        if (node instanceof Variable variable) return variable.initializer();
        if (node instanceof Stmt.Case arm) return List.of(arm.bindings(), arm.statements());
        if (node instanceof Stmt.Catch handler) return List.of(handler.parameter(), handler.body());
        if (node instanceof TypeDecl type)
            return List.of(type.constants(), type.fields(), type.methods(), type.types());
        if (node instanceof TypeDecl.EnumConstant constant) return Arrays.asList(constant.arguments(), constant.body());
        if (node instanceof MethodDecl method)
            return Arrays.asList(
                    method.parameters(),
                    method.body() == null ? null : method.body().block());
        return null;
    }
}
