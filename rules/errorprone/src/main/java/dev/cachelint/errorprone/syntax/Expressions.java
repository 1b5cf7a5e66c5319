package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers expressions. */
final class Expressions {
    private final Positions positions;
    private final Declarations declarations;

    Expressions(Positions positions, Declarations declarations) {
        this.positions = positions;
        this.declarations = declarations;
    }

    List<Expr> all(List<? extends ExpressionTree> trees) {
        return trees.stream().map(this::lower).toList();
    }

    @Nullable
    Expr optional(@Nullable ExpressionTree tree) {
        return tree == null ? null : lower(tree);
    }

    /** What stands in the parentheses that a statement's syntax demands. */
    Expr enclosed(ExpressionTree tree) {
        return lower(((ParenthesizedTree) tree).getExpression());
    }

    Expr lower(Tree tree) {
        Span span = positions.of(tree);
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            return name(tree, span);
        }
        if (tree instanceof MethodInvocationTree call) {
            return call(call, span);
        }
        if (tree instanceof LiteralTree literal) {
            return new Expr.Literal(value(literal, span), span);
        }
        if (tree instanceof BinaryTree binary) {
            return new Expr.Binary(
                    Operators.of(tree), lower(binary.getLeftOperand()), lower(binary.getRightOperand()), span);
        }
        if (tree instanceof UnaryTree unary) {
            return unary(Operators.of(tree), lower(unary.getExpression()), span);
        }
        if (tree instanceof CompoundAssignmentTree update) {
            return new Expr.Assign(
                    lower(update.getVariable()), Operators.of(tree), lower(update.getExpression()), span);
        }
        return switch (tree.getKind()) {
            case ASSIGNMENT -> {
                AssignmentTree assign = (AssignmentTree) tree;
                yield new Expr.Assign(lower(assign.getVariable()), null, lower(assign.getExpression()), span);
            }
            case NEW_CLASS -> {
                NewClassTree creation = (NewClassTree) tree;
                yield new Expr.New(
                        TypeRefs.lower(creation.getIdentifier()),
                        all(creation.getArguments()),
                        declarations.anonymous(creation.getClassBody(), span),
                        span);
            }
            case NEW_ARRAY -> {
                List<? extends ExpressionTree> elements = ((NewArrayTree) tree).getInitializers();
                yield new Expr.NewArray(elements == null ? List.of() : all(elements), span);
            }
            case ARRAY_ACCESS -> {
                ArrayAccessTree access = (ArrayAccessTree) tree;
                yield new Expr.Index(lower(access.getExpression()), lower(access.getIndex()), span);
            }
            case CONDITIONAL_EXPRESSION -> {
                ConditionalExpressionTree choice = (ConditionalExpressionTree) tree;
                yield new Expr.Conditional(
                        lower(choice.getCondition()),
                        lower(choice.getTrueExpression()),
                        lower(choice.getFalseExpression()),
                        span);
            }
            case TYPE_CAST -> {
                TypeCastTree cast = (TypeCastTree) tree;
                yield new Expr.Cast(TypeRefs.lower(cast.getType()), lower(cast.getExpression()), span);
            }
            case PARENTHESIZED -> new Expr.Parens(enclosed((ParenthesizedTree) tree), span);
            case LAMBDA_EXPRESSION -> lambda((LambdaExpressionTree) tree, span);
            case MEMBER_REFERENCE -> {
                MemberReferenceTree reference = (MemberReferenceTree) tree;
                yield new Expr.MethodRef(
                        lower(TypeRefs.bare(reference.getQualifierExpression())),
                        reference.getMode() == MemberReferenceTree.ReferenceMode.NEW
                                ? "new"
                                : reference.getName().toString(),
                        span);
            }
            case INSTANCE_OF -> {
                InstanceOfTree test = (InstanceOfTree) tree;
                yield new Expr.InstanceOf(
                        lower(test.getExpression()), declarations.variables().boundBy(test.getPattern()), span);
            }
            case SWITCH_EXPRESSION -> {
                SwitchExpressionTree choice = (SwitchExpressionTree) tree;
                yield new Expr.Switch(
                        enclosed(choice.getExpression()),
                        declarations.statements().cases(choice.getCases()),
                        span);
            }
            default -> new Expr.Other(span);
        };
    }

    /** A variable that is a resource of a {@code try}. javac counts the semicolon after it as its own. */
    Expr resource(Tree tree) {
        int start = positions.start(tree);
        int last = tree instanceof MemberSelectTree select
                ? positions.tokenFrom(positions.tokenFrom(positions.end(select.getExpression())) + 1)
                : start;
        return name(tree, new Span(start, positions.nameFrom(last).end()));
    }

    private Expr name(Tree tree, Span span) {
        if (tree instanceof MemberSelectTree select) {
            String name = select.getIdentifier().toString();
            return name.equals("class")
                    ? new Expr.ClassLiteral(TypeRefs.lower(select.getExpression()), span)
                    : new Expr.Select(lower(TypeRefs.bare(select.getExpression())), name, span);
        }
        return new Expr.Name(((IdentifierTree) tree).getName().toString(), span);
    }

    private Expr call(MethodInvocationTree call, Span span) {
        List<Expr> arguments = all(call.getArguments());
        ExpressionTree method = call.getMethodSelect();
        Span name = positions.nameUpTo(positions.end(method));
        return method instanceof MemberSelectTree select
                ? new Expr.Call(
                        lower(select.getExpression()), select.getIdentifier().toString(), arguments, name, span)
                : new Expr.Call(null, TypeRefs.dotted(method), arguments, name, span);
    }

    private @Nullable Object value(LiteralTree literal, Span span) {
        if (literal.getValue() instanceof Float rounded) {
            // The model holds the number as it was written, not as a float rounds it.
            String written = span.of(positions.text());
            return Double.valueOf(written.contains("\\") ? rounded.toString() : written.replace("_", ""));
        }
        return literal.getValue();
    }

    /** javac joins the minus sign to every decimal integer but zero, which it takes for octal. */
    private Expr unary(Operator operator, Expr operand, Span span) {
        return operator == Operator.MINUS
                        && operand instanceof Expr.Literal literal
                        && literal.span().of(positions.text()).matches("0[lL]?")
                ? new Expr.Literal(literal.value(), span)
                : new Expr.Unary(operator, operand, span);
    }

    private Expr lambda(LambdaExpressionTree lambda, Span span) {
        Stmt body = lambda.getBody() instanceof BlockTree block
                ? declarations.statements().block(block)
                : returning(lambda.getBody());
        return new Expr.Lambda(declarations.variables().all(lambda.getParameters()), body, span);
    }

    Stmt returning(Tree tree) {
        Expr value = lower(tree);
        return new Stmt.Return(value, value.span());
    }
}
