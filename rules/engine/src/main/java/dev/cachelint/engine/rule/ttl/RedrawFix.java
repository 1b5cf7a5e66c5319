package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.CacheProof;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.TimeUses;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the author's own draw run for each write, where it ran once in a field or above a loop. */
record RedrawFix(FixContext context) {
    private static final String TITLE = "Draw the TTL for each write";

    Optional<Fix> of(Operation write, Draw draw) {
        Place shared = draw.sharedAt();
        Place drawn = shared != null ? shared : draw.placeIn(write.method());
        if (drawn == null) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(drawn.method());
        rewrite.reviewUnless(
                !drawn.method().file().vocabulary().mentionsAny(List.copyOf(Term.ONE_THREAD_ONLY.words()))
                        || shared == null,
                "the draw would run on several threads");
        boolean possible = shared == null ? intoLoop(write, drawn, rewrite) : intoMethod(write, drawn, rewrite);
        return possible ? rewrite.as(TITLE) : Optional.empty();
    }

    /** Moves the declarations that lead from the draw to the TTL down to the write. */
    private boolean intoLoop(Operation write, Place drawn, Rewrite rewrite) {
        Outline outline = context.outline(write.method());
        Span call = write.place().expr().span();
        List<Stmt.Locals> moved = new ArrayList<>();
        List<Expr.Name> uses = List.of();
        for (Expr at = drawn.expr(); !call.contains(at.span()); at = uses.get(0)) {
            if (!(outline.statementOf(at) instanceof Stmt.Locals locals)
                    || locals.variables().size() != 1
                    || !(outline.parent(locals) instanceof Stmt.Block)
                    || !canRunAgain(outline, locals.variables().get(0))) {
                return false;
            }
            moved.add(locals);
            uses = outline.uses(locals.variables().get(0).name()).toList();
            if (uses.size() != 1) {
                return false;
            }
        }
        Stmt statement = outline.statementOf(write.place().expr());
        if (moved.isEmpty() || statement == null || JitterFix.isWrittenInBulk(write)) {
            return false;
        }
        weigh(write, rewrite);
        // In an anonymous class a name may mean one of its members.
        if (outline.ancestors(statement)
                .anyMatch(outer -> outer instanceof Expr.New || outer instanceof Stmt.LocalType)) {
            return false;
        }
        String lineBreak = rewrite.lineBreak(statement.span().start());
        List<String> declarations =
                moved.stream().map(locals -> rewrite.quote(locals.span())).toList();
        moved.forEach(rewrite::remove);
        Object holder = outline.parent(statement);
        if (holder instanceof Stmt.Block) {
            rewrite.insert(statement.span().start(), String.join(lineBreak, declarations) + lineBreak);
            return true;
        }
        // A loop's or a lambda's body with no braces gets them.
        boolean bare = holder instanceof Expr.Lambda;
        if (bare
                && !(outline.parent(holder) instanceof Expr.Call each
                        && context.resolver().means(outline.valueOf(each), Meaning.FOR_EACH))) {
            return false;
        }
        String inner = lineBreak + rewrite.indentation();
        rewrite.surround(
                statement.span(),
                "{" + inner + String.join(inner, declarations) + inner,
                statement.span(),
                (bare ? ";" : "") + lineBreak + "}");
        return true;
    }

    /** The window is the author's own, so even a deadline stays inside what was written. */
    private void weigh(Operation write, Rewrite rewrite) {
        rewrite.reviewUnless(
                new Numbers(context)
                        .isPositive(
                                Objects.requireNonNull(write.command().lifetime())
                                        .value(),
                                write.place()),
                "what the TTL is made from may change between two writes");
        rewrite.reviewUnless(
                new CacheProof(context).weigh(write, rewrite),
                "these keys look like state, and may be meant to expire together");
    }

    private boolean canRunAgain(Outline outline, Variable local) {
        return outline.locals(local.name()).size() == 1
                && !outline.assigns(local.name())
                && context.isPure(outline.method(), local.initializer())
                && !context.mayThrowChecked(outline.method(), local.initializer())
                && Trees.within(local.initializer(), Expr.Name.class).stream()
                        // A later local of the name would take a field's place.
                        .noneMatch(name -> outline.assigns(name.name())
                                || outline.locals(name.name()).stream()
                                        .anyMatch(other -> other.span().start()
                                                > local.span().start()));
    }

    /** {@code TTL = 3600 + draw;} becomes {@code nextTtl() { return 3600 + draw; }}. */
    private boolean intoMethod(Operation write, Place drawn, Rewrite rewrite) {
        SourceType owner = drawn.method().owner();
        Field field =
                drawn.method().isCallable() ? null : owner.field(drawn.method().name());
        Variable variable = field == null ? null : field.variable();
        if (field == null
                || variable == null
                || variable.initializer() == null
                || !isOnlyReadHere(field)
                || context.mayThrowChecked(drawn.method(), variable.initializer())
                || !context.isPure(drawn.method(), variable.initializer())) {
            return false;
        }
        String name = "next"
                + Words.of(field.name()).stream()
                        .map(word -> Words.accessor("", word))
                        .collect(Collectors.joining());
        List<Operation> served = new ArrayList<>(List.of(write));
        for (Method method : context.program().codeIn(owner.file())) {
            Outline outline = context.outline(method);
            for (Expr use : outline.all(Expr.class)
                    .filter(each -> Outline.nameOf(each).equals(field.name()))
                    .toList()) {
                // Another field would share the draw again.
                if (!method.isCallable()
                        || outline.declares(field.name())
                        || outline.assigns(field.name())
                        || !field.equals(fieldNamedBy(use, method))) {
                    return false;
                }
                rewrite.reviewUnless(
                        new TimeUses(context).isOnlyTime(outline, use),
                        "other code reads " + field.name() + ", and would get a new number each time");
                rewrite.replace(
                        new Span(
                                use.span().end() - field.name().length(),
                                use.span().end()),
                        name + "()");
            }
            context.facts().operations().in(method).stream()
                    .filter(other -> other.choosesTtl()
                            && Objects.requireNonNull(other.ttl()).draws().stream()
                                    .anyMatch(same -> drawn.equals(same.sharedAt())))
                    .forEach(served::add);
        }
        if (owner.file().vocabulary().mentions(name)
                || !served.stream().allMatch(each -> !each.effect().configures() && !JitterFix.isWrittenInBulk(each))) {
            return false;
        }
        served.forEach(each -> weigh(each, rewrite));
        String lineBreak = rewrite.lineBreak(variable.span().start());
        int end = Lexer.afterBlanks(owner.file().text(), variable.span().end()) + 1;
        rewrite.surround(
                new Span(variable.span().start(), end),
                "private " + (field.isStatic() ? "static " : "")
                        + variable.type().name() + " " + name + "() {" + lineBreak + rewrite.indentation() + "return ",
                variable.initializer().span(),
                ";" + lineBreak + "}");
        return true;
    }

    private static @Nullable Field fieldNamedBy(Expr use, Method method) {
        String target = use instanceof Expr.Select select ? Outline.nameOf(select.target()) : "this";
        return target.equals("this") || target.equals(method.owner().simpleName())
                ? method.owner().field(Outline.nameOf(use))
                : null;
    }

    /** A fix edits one file, so every use must be in it. */
    private boolean isOnlyReadHere(Field field) {
        Variable variable = field.variable();
        SourceType owner = field.owner();
        return !owner.isInterface()
                && variable.modifiers().annotations().isEmpty()
                && variable.type().arguments().isEmpty()
                && (field.isStatic()
                        || !TypeGroup.GETTERS.isOn(owner.declaration().modifiers()))
                && owner.fields().stream()
                                .filter(other -> other.variable().span().start()
                                        == variable.span().start())
                                .count()
                        == 1
                && (variable.modifiers().isPrivate()
                        || (context.program().isComplete()
                                && context.program()
                                                .filesMentioning(field.name())
                                                .size()
                                        == 1));
    }
}
