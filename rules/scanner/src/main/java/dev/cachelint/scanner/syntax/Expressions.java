package dev.cachelint.scanner.syntax;

import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.Name;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import java.util.List;
import java.util.Optional;

/** Lowers expressions. */
final class Expressions {
    private final Excerpt source;
    private final Declarations declarations;

    Expressions(Excerpt source, Declarations declarations) {
        this.source = source;
        this.declarations = declarations;
    }

    List<Expr> all(List<Expression> expressions) {
        return Lists.map(expressions, this::lower);
    }

    Expr lower(Expression expression) {
        Span span = source.span(expression);
        if (expression instanceof NameExpr e) {
            return new Expr.Name(e.getNameAsString(), span);
        }
        if (expression instanceof MethodCallExpr e) {
            return new Expr.Call(
                    e.getScope().map(this::lower).orElse(null),
                    e.getNameAsString(),
                    all(e.getArguments()),
                    source.span(e.getName()),
                    span);
        }
        if (expression instanceof LiteralExpr e) {
            return literal(e, span);
        }
        if (expression instanceof FieldAccessExpr e) {
            return new Expr.Select(lower(e.getScope()), e.getNameAsString(), span);
        }
        if (expression instanceof BinaryExpr e) {
            return new Expr.Binary(Operators.binary(e.getOperator()), lower(e.getLeft()), lower(e.getRight()), span);
        }
        if (expression instanceof UnaryExpr e) {
            return e.getOperator() == UnaryExpr.Operator.MINUS && Literals.isDecimalInteger(e.getExpression())
                    ? new Expr.Literal(Literals.integer(e.getExpression(), true), span)
                    : new Expr.Unary(Operators.unary(e.getOperator()), lower(e.getExpression()), span);
        }
        if (expression instanceof AssignExpr e) {
            return new Expr.Assign(
                    lower(e.getTarget()),
                    e.getOperator().toBinaryOperator().map(Operators::binary).orElse(null),
                    lower(e.getValue()),
                    span);
        }
        if (expression instanceof ObjectCreationExpr e) {
            TypeDecl body = e.getAnonymousClassBody()
                    .map(members -> declarations.anonymous(members, span))
                    .orElse(null);
            return new Expr.New(Types.lower(e.getType()), all(e.getArguments()), body, span);
        }
        if (expression instanceof ThisExpr e) {
            return qualified(e.getTypeName(), "this", span);
        }
        if (expression instanceof SuperExpr e) {
            return qualified(e.getTypeName(), "super", span);
        }
        if (expression instanceof EnclosedExpr e) {
            return new Expr.Parens(lower(e.getInner()), span);
        }
        if (expression instanceof ConditionalExpr e) {
            return new Expr.Conditional(lower(e.getCondition()), lower(e.getThenExpr()), lower(e.getElseExpr()), span);
        }
        if (expression instanceof CastExpr e) {
            return new Expr.Cast(Types.lower(e.getType()), lower(e.getExpression()), span);
        }
        if (expression instanceof LambdaExpr e) {
            return new Expr.Lambda(Lists.map(e.getParameters(), declarations::parameter), lambdaBody(e), span);
        }
        if (expression instanceof MethodReferenceExpr e) {
            return new Expr.MethodRef(lower(e.getScope()), e.getIdentifier(), span);
        }
        if (expression instanceof TypeExpr e && e.getType() instanceof ClassOrInterfaceType type) {
            return typeName(type);
        }
        if (expression instanceof ClassExpr e) {
            return new Expr.ClassLiteral(Types.lower(e.getType()), span);
        }
        if (expression instanceof ArrayAccessExpr e) {
            return new Expr.Index(lower(e.getName()), lower(e.getIndex()), span);
        }
        if (expression instanceof ArrayCreationExpr e) {
            return new Expr.NewArray(
                    e.getInitializer().map(listed -> all(listed.getValues())).orElse(List.of()), span);
        }
        if (expression instanceof ArrayInitializerExpr e) {
            return new Expr.NewArray(all(e.getValues()), span);
        }
        if (expression instanceof InstanceOfExpr e) {
            return new Expr.InstanceOf(
                    lower(e.getExpression()),
                    declarations.bindings(e.getPattern().stream().toList()),
                    span);
        }
        if (expression instanceof SwitchExpr e) {
            return new Expr.Switch(
                    lower(e.getSelector()), declarations.statements().cases(e.getEntries(), true), span);
        }
        return new Expr.Other(span);
    }

    private static Expr literal(LiteralExpr literal, Span span) {
        try {
            return new Expr.Literal(Literals.value(literal), span);
        } catch (IllegalArgumentException e) {
            throw new Unparsable(span.start(), "cannot be parsed: a malformed literal");
        }
    }

    private Stmt lambdaBody(LambdaExpr lambda) {
        if (lambda.getBody() instanceof BlockStmt block) {
            return declarations.statements().block(block);
        }
        Expr value = lower(lambda.getExpressionBody().orElseThrow());
        return new Stmt.Return(value, value.span());
    }

    private Expr qualified(Optional<Name> qualifier, String name, Span span) {
        if (qualifier.isEmpty()) {
            return new Expr.Name(name, span);
        }
        Name outer = qualifier.get();
        return new Expr.Select(qualified(outer.getQualifier(), outer.getIdentifier(), source.span(outer)), name, span);
    }

    /** JavaParser takes every name before {@code ::} for a type. */
    private Expr typeName(ClassOrInterfaceType type) {
        Span name = source.span(type.getName());
        return type.getScope()
                .map(this::typeName)
                .<Expr>map(scope -> new Expr.Select(
                        scope, type.getNameAsString(), new Span(scope.span().start(), name.end())))
                .orElseGet(() -> new Expr.Name(type.getNameAsString(), name));
    }
}
