package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.flow.Scope.Exit;
import dev.cachelint.engine.semantic.flow.Scope.Kind;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows a method's control flow. Each statement is read once, loops too. */
final class StatementTracer {
    private record Result(Value value, Place place) {}

    private record Arm(Exit exit, Map<Variables.Slot, Value> changes) {}

    private final Recording recording;
    private final Variables variables;
    private final ExpressionTracer expressions;
    private List<Result> returned = new ArrayList<>();
    private List<Result> yielded = new ArrayList<>();
    private Map<Variables.Slot, Value.Carried> carrying = Map.of();

    StatementTracer(Method method) {
        recording = new Recording(method);
        variables = recording.variables;
        expressions = new ExpressionTracer(recording, this);
    }

    Trace trace() {
        Method method = recording.method;
        for (int i = 0; i < method.parameters().size(); i++) {
            recording.declare(method.parameters().get(i), new Value.Parameter(method, i));
        }
        Body body = method.declaration().body();
        if (body != null) {
            run(body.block());
        }
        return recording.finish(choice(returned));
    }

    /** One value for several returns, each under its conditions. */
    private static Value choice(List<Result> results) {
        Value value = results.isEmpty() ? new Value.Unknown() : results.get(results.size() - 1).value;
        for (int i = results.size() - 2; i >= 0; i--) {
            Place place = results.get(i).place;
            Scope scope = place.scope();
            boolean certain = scope.loop() == null && !scope.isIn(Kind.TRY) && !scope.isIn(Kind.CATCH);
            Value condition = certain
                    ? scope.condition()
                    : new Value.Arithmetic(Operator.AND, scope.condition(), Value.UNKNOWN, place);
            value = new Value.Choice(condition, results.get(i).value, value);
        }
        return value;
    }

    /** Reads a lambda's or an inner method's body where it stands, and gives what it returns. */
    List<Value> callback(Stmt body) {
        List<Result> outer = returned;
        returned = new ArrayList<>();
        run(body);
        List<Value> results = returned.stream().map(Result::value).toList();
        returned = outer;
        return results;
    }

    Value switchExpression(Expr.Switch choice) {
        List<Result> outer = yielded;
        yielded = new ArrayList<>();
        cases(choice.selector(), choice.cases());
        Value value = choice(yielded);
        yielded = outer;
        return value;
    }

    private Exit run(Stmt stmt) {
        if (stmt instanceof Stmt.Evaluate evaluate) {
            expressions.forEffect(evaluate.expression());
        } else if (stmt instanceof Stmt.Locals locals) {
            locals.variables().forEach(expressions::declare);
        } else if (stmt instanceof Stmt.Block block) {
            return block(block.statements());
        } else if (stmt instanceof Stmt.If test) {
            return branch(test);
        } else if (stmt instanceof Stmt.Return exit) {
            if (exit.value() != null) {
                Value value = expressions.towards(recording.method.declaration().returnType(), exit.value());
                returned.add(new Result(value, recording.place(exit.value())));
                recording.exit(value, exit);
            } else {
                recording.exit(null, exit);
            }
            return Exit.LEAVE;
        } else if (stmt instanceof Stmt.Try attempt) {
            return attempt(attempt);
        } else if (stmt instanceof Stmt.Loop loop) {
            repeat(loop);
        } else if (stmt instanceof Stmt.ForEach loop) {
            forEach(loop);
        } else if (stmt instanceof Stmt.Switch choice) {
            return cases(choice.selector(), choice.cases());
        } else if (stmt instanceof Stmt.Throw exit) {
            recording.exit(expressions.value(exit.value()), exit);
            return Exit.LEAVE;
        } else if (stmt instanceof Stmt.Yield exit) {
            yielded.add(new Result(expressions.value(exit.value()), recording.place(exit.value())));
            return Exit.JUMP;
        } else if (stmt instanceof Stmt.Synchronized guarded) {
            expressions.value(guarded.monitor());
            return run(guarded.body());
        } else if (stmt instanceof Stmt.Labeled labeled) {
            return run(labeled.body()) == Exit.LEAVE ? Exit.LEAVE : Exit.NONE;
        } else if (stmt instanceof Stmt.LocalType local) {
            expressions.innerClass(local.type());
        } else {
            return stmt instanceof Stmt.Continue ? Exit.CONTINUE : Exit.JUMP;
        }
        return Exit.NONE;
    }

    private Exit block(List<Stmt> statements) {
        Scope start = recording.scope;
        int mark = variables.openBlock();
        Exit exit = Exit.NONE;
        for (Stmt stmt : statements) {
            exit = run(stmt);
        }
        // An early exit leaves the rest of the block in a scope of its own.
        for (Scope rest = recording.scope; rest != null && !rest.equals(start); rest = rest.parent()) {
            rest.endsBy(exit);
        }
        recording.scope = start;
        variables.closeBlock(mark);
        return exit;
    }

    private Arm arm(Kind kind, @Nullable Object fork, Value condition, List<Stmt> statements) {
        Scope outer = recording.scope;
        Scope scope = recording.enter(kind, fork, condition);
        int mark = variables.openBranch();
        Exit exit = block(statements);
        scope.endsBy(exit);
        recording.scope = outer;
        return new Arm(exit, variables.undo(mark));
    }

    private Exit branch(Stmt.If test) {
        Value condition = expressions.value(test.condition());
        Value negated = recording.not(condition, test.condition());
        int order = recording.order;
        Arm then = arm(Kind.BRANCH, test, condition, List.of(test.then()));
        Arm otherwise =
                arm(Kind.BRANCH, test, negated, test.otherwise() == null ? List.of() : List.of(test.otherwise()));
        boolean diverts = then.exit != Exit.NONE || otherwise.exit != Exit.NONE;
        recording.tests.add(new Trace.Test(condition, recording.scope, order, diverts));
        if (!diverts) {
            variables.merge(condition, then.changes, otherwise.changes);
        } else if (then.exit == Exit.NONE || otherwise.exit == Exit.NONE) {
            Arm left = then.exit == Exit.NONE ? otherwise : then;
            Arm taken = then.exit == Exit.NONE ? then : otherwise;
            if (left.exit != Exit.LEAVE) {
                // What was assigned before a break or continue is seen again in the next round, or after the loop.
                left.changes.forEach((slot, value) -> {
                    if (carrying.containsKey(slot)) {
                        carrying.get(slot).updates().add(value);
                    }
                });
            }
            variables.apply(taken.changes);
            recording.enter(Kind.BRANCH, null, then.exit == Exit.NONE ? condition : negated);
        } else {
            variables.merge(condition, then.changes, otherwise.changes);
            // The arm that stays nearest decides what may still run.
            return then.exit.compareTo(otherwise.exit) < 0 ? then.exit : otherwise.exit;
        }
        return Exit.NONE;
    }

    private Exit attempt(Stmt.Try attempt) {
        List<Stmt> statements = new ArrayList<>(attempt.resources());
        statements.add(attempt.body());
        Arm body = arm(Kind.TRY, null, Value.UNKNOWN, statements);
        variables.apply(body.changes);
        Exit exit = body.exit;
        for (Stmt.Catch handler : attempt.catches()) {
            int mark = variables.openBlock();
            recording.declare(handler.parameter(), new Value.Unknown());
            Arm caught = arm(Kind.CATCH, attempt, Value.UNKNOWN, List.of(handler.body()));
            variables.closeBlock(mark);
            if (caught.exit == Exit.NONE) {
                variables.merge(Value.UNKNOWN, Map.of(), caught.changes);
                exit = Exit.NONE;
            }
        }
        if (attempt.finalizer() != null) {
            Arm last = arm(Kind.FINALLY, null, Value.UNKNOWN, List.of(attempt.finalizer()));
            variables.apply(last.changes);
            return last.exit == Exit.NONE ? exit : last.exit;
        }
        return exit;
    }

    private Exit cases(Expr selector, List<Stmt.Case> cases) {
        Value selected = expressions.value(selector);
        Supplier<Value> matches =
                () -> new Value.Arithmetic(Operator.OTHER, selected, new Value.Unknown(), recording.place(selector));
        List<Map<Variables.Slot, Value>> outcomes = new ArrayList<>();
        if (cases.stream().noneMatch(each -> each.isDefault() || each.arrow())) {
            outcomes.add(Map.of());
        }
        for (Stmt.Case each : cases) {
            int mark = variables.openBlock();
            each.bindings().forEach(binding -> recording.declare(binding, selected));
            List<Stmt> statements = each.statements();
            // The closing break only ends the case.
            boolean breaks = !statements.isEmpty() && statements.get(statements.size() - 1) instanceof Stmt.Break;
            Arm arm = arm(
                    Kind.BRANCH,
                    cases,
                    matches.get(),
                    breaks ? statements.subList(0, statements.size() - 1) : statements);
            variables.closeBlock(mark);
            if (arm.exit != Exit.LEAVE && !statements.isEmpty()) {
                outcomes.add(arm.changes);
            }
        }
        if (outcomes.isEmpty()) {
            return cases.stream().anyMatch(Stmt.Case::isDefault) ? Exit.LEAVE : Exit.NONE;
        }
        Map<Variables.Slot, Value> merged = outcomes.get(0);
        for (Map<Variables.Slot, Value> outcome : outcomes.subList(1, outcomes.size())) {
            int mark = variables.openBranch();
            variables.merge(matches.get(), merged, outcome);
            merged = variables.undo(mark);
        }
        variables.apply(merged);
        return Exit.NONE;
    }

    private void repeat(Stmt.Loop loop) {
        int mark = variables.openBlock();
        loop.setup().forEach(this::run);
        inLoop(Kind.WHILE, Value.UNKNOWN, loop, scope -> {
            if (!loop.testsFirst()) {
                block(List.of(loop.body()));
            }
            if (loop.condition() != null) {
                scope.runsWhile(expressions.value(loop.condition()));
                recording.tests.add(new Trace.Test(scope.subject(), scope, recording.order, true));
            }
            if (loop.testsFirst()) {
                block(List.of(loop.body()));
            }
            loop.updates().forEach(expressions::forEffect);
        });
        variables.closeBlock(mark);
    }

    private void forEach(Stmt.ForEach loop) {
        Value source = expressions.value(loop.iterable());
        int mark = variables.openBlock();
        inLoop(Kind.EACH, source, loop, scope -> {
            recording.declare(loop.variable(), new Value.Element(source, scope));
            block(List.of(loop.body()));
        });
        variables.closeBlock(mark);
    }

    private void inLoop(Kind kind, Value subject, Stmt loop, Consumer<Scope> body) {
        Scope outer = recording.scope;
        Scope scope = recording.enter(
                kind,
                null,
                subject,
                loop instanceof Stmt.ForEach each ? each.iterable().span() : loop.span());
        Map<Variables.Slot, Value.Carried> carried = new LinkedHashMap<>();
        Trees.walk(loop, node -> {
            Variables.Slot slot = Trees.targetOf(node) instanceof Expr.Name name ? variables.local(name.name()) : null;
            if (slot != null && !carried.containsKey(slot)) {
                carried.put(slot, new Value.Carried(slot.value, scope, new ArrayList<>()));
            }
        });
        carried.forEach(variables::set);
        Map<Variables.Slot, Value.Carried> outerCarried = carrying;
        carrying = carried;
        body.accept(scope);
        carrying = outerCarried;
        carried.forEach((slot, start) -> {
            start.updates().add(slot.value);
            variables.set(slot, start);
        });
        recording.scope = outer;
    }
}
