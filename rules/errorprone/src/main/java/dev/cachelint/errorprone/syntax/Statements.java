package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.tools.javac.tree.JCTree;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** Lowers statements. */
final class Statements {
    private final Positions positions;
    private final Declarations declarations;
    private final Expressions expressions;
    private final VariableDeclarations variables;

    Statements(
            Positions positions, Declarations declarations, Expressions expressions, VariableDeclarations variables) {
        this.positions = positions;
        this.declarations = declarations;
        this.expressions = expressions;
        this.variables = variables;
    }

    Stmt.Block block(BlockTree block) {
        return new Stmt.Block(all(block.getStatements()), braces(block));
    }

    /** javac starts a static initializer's block at the keyword. */
    Span braces(BlockTree block) {
        Span span = positions.of(block);
        return block.isStatic()
                ? new Span(positions.tokenFrom(positions.nameFrom(span.start()).end()), span.end())
                : span;
    }

    /** javac splits {@code int a, b} into declarations that share their modifiers. */
    private List<Stmt> all(List<? extends StatementTree> trees) {
        List<Stmt> lowered = new ArrayList<>();
        List<Variable> declared = new ArrayList<>();
        ModifiersTree shared = null;
        for (StatementTree tree : trees) {
            if (tree instanceof VariableTree local) {
                if (local.getModifiers().equals(shared)) {
                    lowered.remove(lowered.size() - 1);
                } else {
                    declared.clear();
                    shared = local.getModifiers();
                }
                declared.add(variables.lower(local));
                Span span = new Span(declared.get(0).span().start(), positions.end(local));
                lowered.add(new Stmt.Locals(List.copyOf(declared), span));
            } else {
                lowered.add(lower(tree));
            }
        }
        return List.copyOf(lowered);
    }

    private Stmt lower(StatementTree tree) {
        Span span = positions.of(tree);
        return switch (tree.getKind()) {
            case EXPRESSION_STATEMENT ->
                new Stmt.Evaluate(expressions.lower(((ExpressionStatementTree) tree).getExpression()), span);
            case BLOCK -> block((BlockTree) tree);
            case IF -> {
                IfTree test = (IfTree) tree;
                yield new Stmt.If(
                        expressions.enclosed(test.getCondition()),
                        lower(test.getThenStatement()),
                        test.getElseStatement() == null ? null : lower(test.getElseStatement()),
                        span);
            }
            case WHILE_LOOP -> {
                WhileLoopTree loop = (WhileLoopTree) tree;
                yield bareLoop(loop.getCondition(), loop.getStatement(), true, span);
            }
            case DO_WHILE_LOOP -> {
                DoWhileLoopTree loop = (DoWhileLoopTree) tree;
                yield bareLoop(loop.getCondition(), loop.getStatement(), false, span);
            }
            case FOR_LOOP -> forLoop((ForLoopTree) tree, span);
            case ENHANCED_FOR_LOOP -> {
                EnhancedForLoopTree loop = (EnhancedForLoopTree) tree;
                yield new Stmt.ForEach(
                        variables.lower(loop.getVariable()),
                        expressions.lower(loop.getExpression()),
                        lower(loop.getStatement()),
                        span);
            }
            case SWITCH -> {
                SwitchTree choice = (SwitchTree) tree;
                yield new Stmt.Switch(expressions.enclosed(choice.getExpression()), cases(choice.getCases()), span);
            }
            case TRY -> attempt((TryTree) tree, span);
            case SYNCHRONIZED -> {
                SynchronizedTree guarded = (SynchronizedTree) tree;
                yield new Stmt.Synchronized(
                        expressions.enclosed(guarded.getExpression()), block(guarded.getBlock()), span);
            }
            case LABELED_STATEMENT -> {
                LabeledStatementTree labeled = (LabeledStatementTree) tree;
                yield new Stmt.Labeled(labeled.getLabel().toString(), lower(labeled.getStatement()), span);
            }
            case RETURN -> new Stmt.Return(expressions.optional(((ReturnTree) tree).getExpression()), span);
            case YIELD -> new Stmt.Yield(expressions.lower(((YieldTree) tree).getValue()), span);
            case THROW -> new Stmt.Throw(expressions.lower(((ThrowTree) tree).getExpression()), span);
            case BREAK -> new Stmt.Break(label(((BreakTree) tree).getLabel()), span);
            case CONTINUE -> new Stmt.Continue(label(((ContinueTree) tree).getLabel()), span);
            case CLASS, INTERFACE, ENUM, RECORD -> {
                TypeDecl type = declarations.type((ClassTree) tree);
                yield new Stmt.LocalType(type, type.span());
            }
            default -> new Stmt.Block(List.of(), span);
        };
    }

    private static @Nullable String label(@Nullable Name name) {
        return name == null ? null : name.toString();
    }

    private Stmt bareLoop(ExpressionTree condition, StatementTree body, boolean testsFirst, Span span) {
        return new Stmt.Loop(List.of(), expressions.enclosed(condition), List.of(), lower(body), testsFirst, span);
    }

    private Stmt forLoop(ForLoopTree loop, Span span) {
        return new Stmt.Loop(
                all(loop.getInitializer()),
                expressions.optional(loop.getCondition()),
                loop.getUpdate().stream()
                        .map(update -> expressions.lower(update.getExpression()))
                        .toList(),
                lower(loop.getStatement()),
                true,
                span);
    }

    private Stmt attempt(TryTree attempt, Span span) {
        return new Stmt.Try(
                attempt.getResources().stream().map(this::resource).toList(),
                block(attempt.getBlock()),
                attempt.getCatches().stream()
                        .map(clause -> new Stmt.Catch(variables.lower(clause.getParameter()), block(clause.getBlock())))
                        .toList(),
                attempt.getFinallyBlock() == null ? null : block(attempt.getFinallyBlock()),
                span);
    }

    private Stmt resource(Tree tree) {
        if (tree instanceof VariableTree declared) {
            Variable variable = variables.resource(declared);
            return new Stmt.Locals(List.of(variable), variable.span());
        }
        Expr name = expressions.resource(tree);
        return new Stmt.Evaluate(name, name.span());
    }

    List<Stmt.Case> cases(List<? extends CaseTree> trees) {
        return trees.stream().map(this::arm).toList();
    }

    private Stmt.Case arm(CaseTree tree) {
        boolean isDefault = false;
        List<Variable> bindings = new ArrayList<>();
        // The public way to labels is a preview in JDK 17.
        for (Tree label : ((JCTree.JCCase) tree).labels) {
            isDefault |= label.getKind().name().equals("DEFAULT_CASE_LABEL");
            bindings.addAll(variables.boundBy(label));
        }
        boolean arrow = tree.getCaseKind() == CaseTree.CaseKind.RULE;
        List<Stmt> statements = arrow ? List.of(afterArrow(tree.getBody())) : all(tree.getStatements());
        return new Stmt.Case(isDefault, arrow, List.copyOf(bindings), statements);
    }

    private Stmt afterArrow(Tree body) {
        if (body instanceof StatementTree statement) {
            return lower(statement);
        }
        Expr value = expressions.lower(body);
        return new Stmt.Yield(value, value.span());
    }
}
