package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The code that fixes look at: what the analysis knows of it, and its syntax. */
public final class FixContext {
    private final Facts facts;
    private final Memo<Method, Outline> outlines;
    private final Dependencies assumed;

    public FixContext(Facts facts) {
        this(
                facts,
                facts.resolver()
                        .revisions()
                        .memo(method -> new Outline(method, facts.resolver().trace(method))),
                Dependencies.UNKNOWN);
    }

    private FixContext(Facts facts, Memo<Method, Outline> outlines, Dependencies assumed) {
        this.facts = facts;
        this.outlines = outlines;
        this.assumed = assumed;
    }

    /** The fix that the runtime library would allow, in a file whose module is not known to have it. */
    Optional<Fix> withRuntime(Findings.FixMaker maker, SourceFile file) {
        return program().dependenciesOf(file).has("runtime")
                ? Optional.empty()
                : maker.make(new FixContext(facts, outlines, new Dependencies(Set.of(Dependencies.Feature.RUNTIME))))
                        .filter(Rewrite::callsRuntime);
    }

    public Facts facts() {
        return facts;
    }

    public Resolver resolver() {
        return facts.resolver();
    }

    public Program program() {
        return facts.resolver().program();
    }

    public Amount amount(Value value) {
        return facts.amounts().of(value);
    }

    public Outline outline(Method method) {
        return outlines.of(method);
    }

    /** The commands that one call stands for. */
    public List<Operation> operationsAt(Place place) {
        return facts.operations().at(place);
    }

    public Client client(Operation operation) {
        return new Client(facts, operation);
    }

    public Rewrite rewrite(Method method) {
        Dependencies dependencies = program().dependenciesOf(method.file()).and(assumed);

        return new Rewrite(method.owner(), dependencies);
    }

    /** Whether expressions of the method could run earlier, later, twice or not at all, and nothing else would notice. */
    public boolean isPure(Method method, @Nullable Object code) {
        return new Purity(this).isPure(outline(method), code);
    }

    /** Whether the call itself is pure or logs, whatever its operands do. */
    public boolean isIdle(Value.Call call) {
        return (call.place().expr() instanceof Expr.Call written && Outline.isLogging(written))
                || new Purity(this).isPure(call);
    }

    /** Whether no other code can change what the expression gives: it calls nothing, and reads no field that can be set. */
    public boolean isSettled(Method method, @Nullable Object code) {
        return !Trees.has(code, Expr.Call.class)
                && !Trees.has(code, Expr.class, part -> {
                    String name = Outline.nameOf(part);
                    Field field = method.owner().field(name);
                    return part instanceof Expr.Select
                            ? !Words.isConstantLike(name)
                                    && !Words.isTypeLike(name)
                                    && (field == null || !field.isFinal())
                            : field != null
                                    && !field.isFinal()
                                    && !outline(method).declares(name);
                });
    }

    /** Whether the expressions may need the {@code throws} or the {@code catch} of the place where they stand. */
    public boolean mayThrowChecked(Method method, @Nullable Object code) {
        return Trees.has(
                code,
                Expr.Call.class,
                written -> outline(method).valueOf(written) instanceof Value.Call call && mayThrowChecked(call));
    }

    private boolean mayThrowChecked(Value.Call call) {
        Method callee = resolver().callees().declared(call);
        if (callee == null) {
            return Term.THROWING.has(call.name());
        }
        MethodDecl declaration = callee.declaration();
        int end = declaration.body() == null
                ? declaration.span().end()
                : declaration.body().span().start();
        return Words.of(callee.file().text().substring(declaration.span().start(), end))
                .contains("throws");
    }
}
