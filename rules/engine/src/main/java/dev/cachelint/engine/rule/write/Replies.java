package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;

/** A pipeline's replies are read by position, so taking a command out of it moves every later one. */
record Replies(FixContext context, Operation command) {
    /** Whether the method round the command reads a list of replies. */
    boolean areReadHere() {
        Span call = command.place().expr().span();
        return context.program().codeIn(command.method().file()).stream()
                .filter(method -> method.declaration().span().contains(call))
                .anyMatch(this::readsReplies);
    }

    /** Whether other code reads such a list, and the command may have been queued for it. */
    boolean mayBeReadElsewhere() {
        Client client = context.client(command);
        // A template is bound to a pipeline only for as long as a session lasts.
        boolean queued = client.dialect().is("queues") || client.mayDefer();
        return queued
                && Term.REPLY_LIST.words().stream()
                        .flatMap(word -> context.program().filesMentioning(word).stream())
                        .distinct()
                        .filter(file -> context.facts().operations().concern(file))
                        .flatMap(file -> context.program().codeIn(file).stream())
                        .anyMatch(this::readsReplies);
    }

    private boolean readsReplies(Method method) {
        if (Term.REPLY_LIST.words().stream().noneMatch(method::mentions)) {
            return false;
        }
        Outline outline = context.outline(method);
        return outline.all(Expr.Call.class)
                .anyMatch(call -> Term.REPLY_LIST.has(call.name()) && !(outline.parent(call) instanceof Stmt.Evaluate));
    }
}
