package dev.cachelint.engine.rule.length;

import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.UnnamedOverrides;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Variable;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Follows a value forwards, to learn whether it ends only in TTLs and delays. What it cannot follow counts against. */
public final class TimeUses {
    private static final Set<Operator> CALCULATING = EnumSet.of(
            Operator.PLUS, Operator.MINUS, Operator.TIMES, Operator.DIVIDE, Operator.REMAINDER, Operator.SHIFT_LEFT);
    private static final Set<Meaning> CONVERTING = EnumSet.of(
            Meaning.SAME,
            Meaning.LENGTH,
            Meaning.COUNT,
            Meaning.CONVERT_FROM,
            Meaning.CONVERT_TO,
            Meaning.PLUS,
            Meaning.MINUS,
            Meaning.TIMES,
            Meaning.DIVIDE,
            Meaning.REMAINDER,
            Meaning.ROUND,
            Meaning.ABS,
            Meaning.MAX,
            Meaning.MIN,
            Meaning.AT_MOST,
            Meaning.AT_LEAST,
            Meaning.AROUND,
            Meaning.EXACTLY,
            Meaning.DRAW_TTL,
            Meaning.DRAW_WHOLE,
            Meaning.IF_ABSENT,
            Meaning.TTL_OPTION);

    /** Judges one place where the value is neither stored nor returned. */
    private interface Sink {
        boolean accepts(Outline outline, Expr value);
    }

    private final FixContext context;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean reachesTime;
    private boolean unbounded;

    public TimeUses(FixContext context) {
        this.context = context;
    }

    public boolean isOnlyTime(Outline outline, Expr number) {
        return follow(outline, number, this::takesTime) && reachesTime;
    }

    /** The first method that the call may run and that does more with this argument. One may also ignore it. */
    public Optional<Method> otherUser(Value.Call call, int argument) {
        return context.resolver().callees().possibleTargets(call).stream()
                .filter(target -> !parameterIsTime(target, argument))
                .findFirst();
    }

    /** Whether all that is drawn from a generator ends in TTLs and delays. */
    public boolean drawsOnlyTimes(Outline outline, Expr generator) {
        String name = Outline.nameOf(generator);
        return (name.isEmpty() ? follow(outline, generator, this::draws) : variable(outline, generator, this::draws))
                && reachesTime;
    }

    /** Whether {@link #drawsOnlyTimes} met a draw that can be any number, negative too. */
    public boolean metUnboundedDraw() {
        return unbounded;
    }

    private boolean follow(Outline outline, Expr value, Sink sink) {
        if (!seen.add(value)) {
            return true;
        }
        Object parent = outline.parent(value);
        if (parent instanceof Stmt.Evaluate) return true;
        if (parent instanceof Expr.Parens || parent instanceof Expr.Cast || parent instanceof Expr.Conditional)
            return follow(outline, (Expr) parent, sink);
        if (parent instanceof Variable variable) return local(outline, variable.name(), sink);
        if (parent instanceof Expr.Assign assign)
            return assign.target().span().equals(value.span())
                    || (variable(outline, assign.target(), sink) && follow(outline, assign, sink));
        if (parent instanceof Stmt.Return) {
            return outline.ancestors(parent)
                            .noneMatch(outer -> outer instanceof Expr || outer instanceof Stmt.LocalType)
                    && returned(outline.method(), sink);
        }
        return sink.accepts(outline, value);
    }

    private boolean local(Outline outline, String name, Sink sink) {
        return outline.uses(name).allMatch(use -> follow(outline, use, sink));
    }

    private boolean variable(Outline outline, Expr target, Sink sink) {
        String name = Outline.nameOf(target);
        if (target instanceof Expr.Name && outline.declares(name)) {
            return local(outline, name, sink);
        }
        boolean own = target instanceof Expr.Name
                || (target instanceof Expr.Select select
                        && Outline.nameOf(select.target()).equals("this"));
        Field field = own ? outline.method().owner().field(name) : null;
        return field != null && field(field, sink);
    }

    private boolean field(Field field, Sink sink) {
        Modifiers own = field.variable().modifiers();
        Modifiers type = field.owner().declaration().modifiers();
        return !TypeGroup.GETTERS.isOn(own)
                && !TypeGroup.GETTERS.isOn(type)
                && everyUse(
                        field.owner(),
                        field.name(),
                        own.isPrivate(),
                        outline -> outline.all(Expr.class)
                                .filter(use -> Outline.nameOf(use).equals(field.name()))
                                .allMatch(use -> follow(outline, use, sink)));
    }

    private boolean returned(Method method, Sink sink) {
        if (!method.isCallable()) {
            Field field = method.owner().field(method.name());
            return field != null && field(field, sink);
        }
        return method.declaration().modifiers().annotations().isEmpty()
                && everyUse(
                        method.owner(),
                        method.name(),
                        method.isPrivate(),
                        outline -> outline.all(Expr.MethodRef.class)
                                        .noneMatch(use -> use.name().equals(method.name()))
                                && outline.all(Expr.Call.class)
                                        .filter(call -> call.name().equals(method.name()))
                                        .allMatch(call -> follow(outline, call, sink)));
    }

    /** Uses are matched by name, which may find too many and so errs towards review. */
    private boolean everyUse(SourceType owner, String member, boolean isPrivate, Predicate<Outline> test) {
        Program program = context.program();
        List<SourceFile> files = isPrivate
                ? List.of(owner.file())
                : program.filesMentioning(owner.simpleName()).stream()
                        .filter(file -> file.vocabulary().mentions(member))
                        .toList();
        return (isPrivate || program.isComplete())
                && files.stream().noneMatch(file -> file.unit().types().isEmpty())
                && files.stream()
                        .flatMap(file -> program.codeIn(file).stream())
                        .filter(method -> method.mentions(member))
                        .allMatch(method -> test.test(context.outline(method)));
    }

    private boolean draws(Outline outline, Expr generator) {
        if (!(outline.parent(generator) instanceof Expr.Call call) || indexIn(call, generator) >= 0) {
            return false;
        }
        Meaning meaning = context.resolver().library(outline.valueOf(call)).meaning();
        unbounded |= meaning == Meaning.DRAW_WHOLE && call.arguments().isEmpty();
        return meaning == Meaning.SEED
                || ((meaning == Meaning.DRAW_WHOLE || meaning == Meaning.DRAW_FRACTION)
                        && follow(outline, call, this::takesTime));
    }

    private boolean takesTime(Outline outline, Expr value) {
        Object parent = outline.parent(value);
        if (parent instanceof Expr.Unary unary) {
            return follow(outline, unary, this::takesTime);
        }
        if (parent instanceof Expr.Binary binary) {
            return CALCULATING.contains(binary.operator())
                    ? follow(outline, binary, this::takesTime)
                    : outline.valueOf(binary) instanceof Value.Arithmetic test
                            && Values.parts(test).stream()
                                    .anyMatch(side -> Values.isNull(side)
                                            || context.amount(side).isNever());
        }
        return parent instanceof Expr.Call written
                && outline.valueOf(written) instanceof Value.Call call
                && passesAsTime(outline, written, call, indexIn(written, value));
    }

    /** The index is that of an argument, or -1 for the receiver. */
    private boolean passesAsTime(Outline outline, Expr.Call written, Value.Call call, int index) {
        Row row = context.resolver().clients().row(call);
        if (row != null) {
            Role role = index >= 0 && index < row.roles().size() ? row.roles().get(index) : Role.OTHER;
            reachesTime = true;
            return role.isLifetime() || role == Role.UNIT || role == Role.OPTIONS;
        }
        List<Method> targets = context.resolver().callees().possibleTargets(call);
        if (!targets.isEmpty()) {
            return index >= 0
                    && !new UnnamedOverrides(context.resolver()).mayServe(call)
                    && targets.stream().allMatch(target -> parameterIsTime(target, index));
        }
        Meaning meaning = context.resolver().library(call).meaning();
        reachesTime |= meaning == Meaning.PAUSE;
        return meaning == Meaning.PAUSE
                || Outline.isLogging(written)
                || (index == 0 && call.arguments().size() == 1 && Term.NULL_TEST.has(call.name()))
                || (CONVERTING.contains(meaning) && follow(outline, written, this::takesTime));
    }

    private boolean parameterIsTime(Method method, int index) {
        return index < method.parameters().size()
                && local(context.outline(method), method.parameters().get(index).name(), this::takesTime);
    }

    private static int indexIn(Expr.Call call, Expr value) {
        return call.arguments().stream().map(Expr::span).toList().indexOf(value.span());
    }
}
