package dev.cachelint.scanner.syntax;

import com.github.javaparser.JavaToken;
import com.github.javaparser.TokenRange;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.LocalClassDeclarationStmt;
import com.github.javaparser.ast.stmt.LocalRecordDeclarationStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.stmt.WhileStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;

/** Lowers statements. */
final class Statements {
    private final Excerpt source;
    private final Declarations declarations;
    private final Expressions expressions;

    Statements(Excerpt source, Declarations declarations, Expressions expressions) {
        this.source = source;
        this.declarations = declarations;
        this.expressions = expressions;
    }

    Stmt.Block block(BlockStmt block) {
        return new Stmt.Block(Lists.map(block.getStatements(), this::lower), source.span(block));
    }

    private Stmt lower(Statement statement) {
        Span span = source.span(statement);
        if (statement instanceof ExpressionStmt s) {
            return simple(s.getExpression(), span);
        }
        if (statement instanceof BlockStmt s) {
            return block(s);
        }
        if (statement instanceof ReturnStmt s) {
            return new Stmt.Return(s.getExpression().map(expressions::lower).orElse(null), span);
        }
        if (statement instanceof IfStmt s) {
            return new Stmt.If(
                    expressions.lower(s.getCondition()),
                    lower(s.getThenStmt()),
                    s.getElseStmt().map(this::lower).orElse(null),
                    span);
        }
        if (statement instanceof ForEachStmt s) {
            return new Stmt.ForEach(
                    declarations.locals(s.getVariable()).get(0),
                    expressions.lower(s.getIterable()),
                    lower(s.getBody()),
                    span);
        }
        if (statement instanceof ForStmt s) {
            return new Stmt.Loop(
                    parts(s.getInitialization()),
                    s.getCompare().map(expressions::lower).orElse(null),
                    expressions.all(s.getUpdate()),
                    lower(s.getBody()),
                    true,
                    span);
        }
        if (statement instanceof WhileStmt s) {
            return new Stmt.Loop(
                    List.of(), expressions.lower(s.getCondition()), List.of(), lower(s.getBody()), true, span);
        }
        if (statement instanceof DoStmt s) {
            return new Stmt.Loop(
                    List.of(), expressions.lower(s.getCondition()), List.of(), lower(s.getBody()), false, span);
        }
        if (statement instanceof TryStmt s) {
            return new Stmt.Try(
                    parts(s.getResources()),
                    block(s.getTryBlock()),
                    Lists.map(s.getCatchClauses(), this::handler),
                    s.getFinallyBlock().map(this::block).orElse(null),
                    span);
        }
        if (statement instanceof SwitchStmt s) {
            return new Stmt.Switch(expressions.lower(s.getSelector()), cases(s.getEntries(), false), span);
        }
        if (statement instanceof SynchronizedStmt s) {
            return new Stmt.Synchronized(expressions.lower(s.getExpression()), block(s.getBody()), span);
        }
        if (statement instanceof LabeledStmt s) {
            return new Stmt.Labeled(s.getLabel().asString(), lower(s.getStatement()), span);
        }
        if (statement instanceof ThrowStmt s) {
            return new Stmt.Throw(expressions.lower(s.getExpression()), span);
        }
        if (statement instanceof YieldStmt s) {
            return new Stmt.Yield(expressions.lower(s.getExpression()), span);
        }
        if (statement instanceof BreakStmt s) {
            return new Stmt.Break(s.getLabel().map(SimpleName::asString).orElse(null), span);
        }
        if (statement instanceof ContinueStmt s) {
            return new Stmt.Continue(s.getLabel().map(SimpleName::asString).orElse(null), span);
        }
        if (statement instanceof ExplicitConstructorInvocationStmt s) {
            return new Stmt.Evaluate(constructorCall(s), span);
        }
        if (statement instanceof LocalClassDeclarationStmt s) {
            return localType(declarations.type(s.getClassDeclaration()));
        }
        if (statement instanceof LocalRecordDeclarationStmt s) {
            return localType(declarations.type(s.getRecordDeclaration()));
        }
        return new Stmt.Block(List.of(), span);
    }

    private static Stmt localType(TypeDecl type) {
        return new Stmt.LocalType(type, type.span());
    }

    private Stmt simple(Expression expression, Span span) {
        if (expression instanceof VariableDeclarationExpr locals) {
            List<Variable> variables = declarations.locals(locals);
            return declarations
                    .displacedEnum(span, variables)
                    .map(Statements::localType)
                    .orElseGet(() -> new Stmt.Locals(variables, span));
        }
        return new Stmt.Evaluate(expressions.lower(expression), span);
    }

    /** What stands in the head of a {@code for} or a {@code try}, with no semicolon of its own. */
    private List<Stmt> parts(List<Expression> parts) {
        return Lists.map(parts, (Expression part) -> simple(part, source.span(part)));
    }

    private Stmt.Catch handler(CatchClause clause) {
        return new Stmt.Catch(declarations.parameter(clause.getParameter()), block(clause.getBody()));
    }

    List<Stmt.Case> cases(List<SwitchEntry> entries, boolean yields) {
        return Lists.map(entries, (SwitchEntry entry) -> {
            List<Stmt> body;
            if (yields && entry.getType() == SwitchEntry.Type.EXPRESSION) {
                Expr value = expressions.lower(
                        entry.getStatement(0).asExpressionStmt().getExpression());
                body = List.of(new Stmt.Yield(value, value.span()));
            } else {
                body = Lists.map(entry.getStatements(), this::lower);
            }
            return new Stmt.Case(
                    entry.isDefault() || entry.getLabels().isEmpty(),
                    entry.getType() != SwitchEntry.Type.STATEMENT_GROUP,
                    declarations.bindings(entry.getLabels()),
                    body);
        });
    }

    /** The tree has no node for the keyword or the closing parenthesis, so they come from the tokens. */
    private Expr constructorCall(ExplicitConstructorInvocationStmt call) {
        String name = call.isThis() ? "this" : "super";
        TokenRange tokens = call.getTokenRange().orElseThrow();
        JavaToken keyword = call.getExpression()
                .flatMap(outer -> outer.getTokenRange().orElseThrow().getEnd().getNextToken())
                .orElse(tokens.getBegin());
        while (!keyword.getText().equals(name)) {
            keyword = keyword.getNextToken().orElseThrow();
        }
        JavaToken close = tokens.getEnd();
        while (!close.getText().equals(")")) {
            close = close.getPreviousToken().orElseThrow();
        }
        return new Expr.Call(
                call.getExpression().map(expressions::lower).orElse(null),
                name,
                expressions.all(call.getArguments()),
                source.span(keyword),
                new Span(source.span(call).start(), source.span(close).end()));
    }
}
