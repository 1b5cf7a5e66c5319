package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Dependents;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Traces;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Applications;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.source.Limits;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The look-ups, which all lean on each other. */
public final class Resolver {
    private final Program program;
    private final Catalogue catalogue;
    private final Applications applications;
    private final Traces traces;
    private final Limits limits = new Limits();
    private final References references;
    private final StaticTypes types;
    private final Callees callees;
    private final ClientCalls clients;
    private final Expansion expansion;
    private final Memo<Value, LibraryCall> library;
    private final Fingerprints fingerprints;

    public Resolver(Program program, Catalogue catalogue) {
        this.program = program;
        this.catalogue = catalogue;
        applications = new Applications(program);
        traces = new Traces(revisions());
        references = new References(this);
        types = new StaticTypes(this);
        callees = new Callees(this);
        clients = new ClientCalls(this);
        expansion = new Expansion(this);
        library = memo(value -> LibraryCall.of(value, this), LibraryCall.NONE);
        fingerprints = new Fingerprints(revisions());
    }

    public Revisions revisions() {
        return program.revisions();
    }

    /** For a question about values. Each answer counts towards the limit of steps. */
    public <V extends Value, T> Memo<V, T> memo(Function<V, T> work, T inCycle) {
        return revisions().byIdentity(value -> limits.step(() -> work.apply(value)), inCycle);
    }

    public Applications applications() {
        return applications;
    }

    public Program program() {
        return program;
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    public Limits limits() {
        return limits;
    }

    public Callees callees() {
        return callees;
    }

    public ClientCalls clients() {
        return clients;
    }

    /** What a library means by a call, a creation or a constant. */
    public LibraryCall library(Value value) {
        return library.of(value);
    }

    public boolean means(Value value, Meaning meaning) {
        return library(value).meaning() == meaning;
    }

    public Trace trace(Method method) {
        return traces.of(method);
    }

    public Dependents dependentsIn(Method method) {
        return traces.dependentsIn(method);
    }

    /** The conditions that use the result of the call at a place. */
    public List<Trace.Test> testsOf(Place call) {
        return dependentsIn(call.method()).testsOf(call);
    }

    public Reference reference(Value.Member member) {
        return references.of(member);
    }

    /** The declared type, or {@link ForeignType#UNKNOWN}. */
    public Type typeOf(Value value) {
        return types.of(value);
    }

    /** The type whose method a call names. */
    public Type receiverType(Value.Call call) {
        return types.receiver(call);
    }

    public Role.Kind kindOf(Value value) {
        return types.kind(value);
    }

    /** What stands one step behind a value: a variable's content, a field's, a method's result. Null at the end. */
    public @Nullable Value expand(Value value) {
        return expansion.step(value);
    }

    /** The value expanded as far as it goes. */
    public Value core(Value value) {
        return expansion.core(value);
    }

    /** Equal for values that are written alike and so, in one run of a method, are taken to be equal. */
    public int fingerprint(Value value) {
        return fingerprints.of(value);
    }
}
