package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A command as one method sees it. Where the method calls a wrapper, {@link #inner} is the same command in the wrapper,
 * and so on down to the client call. Compared by identity.
 */
public final class Operation {
    private final Value call;
    private final Place place;
    private final Key key;
    private final @Nullable Amount ttl;
    private final @Nullable Wrapped wrapped;
    private final @Nullable Operation inner;
    private final Command command;
    private final LocalKey localKey;
    private final Links.Memos memos;
    private Links links = new Links();
    private @Nullable Operation general;
    private @Nullable SourceType subclass;

    /** The wrapper's operation, and what the call puts in the place of its parameters. */
    record Wrapped(Operation inner, Binding binding) {}

    Operation(
            Command command,
            Value call,
            Place place,
            Key key,
            @Nullable Amount ttl,
            @Nullable Wrapped wrapped,
            Links.Memos memos) {
        this.command = command;
        this.call = call;
        this.place = place;
        this.key = key;
        this.ttl = ttl;
        this.wrapped = wrapped;
        this.inner = wrapped == null ? null : wrapped.inner;
        this.localKey = new LocalKey(place.method(), key.identity());
        this.memos = memos;
    }

    public Command command() {
        return command;
    }

    public Effect effect() {
        return command.effect();
    }

    /** What it stores; for an expire, what the write before it stored. */
    public Value stored() {
        Operation write = write();
        return write != null
                ? write.stored()
                : wrapped != null && anyWrite() != null
                        ? wrapped.binding.apply(wrapped.inner.stored())
                        : command.value();
    }

    /** The call or creation in this method. */
    public Value call() {
        return call;
    }

    public Place place() {
        return place;
    }

    public Method method() {
        return place.method();
    }

    public Key key() {
        return key;
    }

    public LocalKey localKey() {
        return localKey;
    }

    /** In milliseconds; null when the command sets none. */
    public @Nullable Amount ttl() {
        return isDoubtful() ? Amount.COMPUTED : ttl;
    }

    private boolean isDoubtful() {
        return context().doubtful() || (inner != null && inner.isDoubtful());
    }

    public @Nullable Operation inner() {
        return inner;
    }

    /** For an expire, the write of its key that comes before it in this method. */
    public @Nullable Operation write() {
        return context().write();
    }

    /** For an expire, the write of its key that comes before it here or in a wrapper. */
    public @Nullable Operation anyWrite() {
        Operation write = write();
        return write != null || inner == null ? write : inner.anyWrite();
    }

    public boolean isInTransaction() {
        return context().inTransaction() || (inner != null && inner.isInTransaction());
    }

    /** Whether the key gets a TTL, or may. */
    public boolean expires() {
        return command.row().ownTtl() || isDoubtful() || (ttl != null && !ttl.isNever());
    }

    /** Whether this method is the one that settles the TTL. */
    public boolean choosesTtl() {
        return ttl != null && !ttl.is(Amount.Trait.OPEN) && (inner == null || inner.leavesTtlOpen());
    }

    public boolean leavesTtlOpen() {
        return ttl != null && ttl.is(Amount.Trait.OPEN);
    }

    /** This, then the same command in each wrapper, down to the client call. */
    public List<Operation> path() {
        List<Operation> path = new ArrayList<>();
        for (Operation at = this; at != null; at = at.inner) {
            path.add(at);
        }
        return path;
    }

    boolean passesThrough(Method method) {
        return method().equals(method) || (inner != null && inner.passesThrough(method));
    }

    /** A value of a step on the path, as this method sees it. */
    public Value seenFromHere(Value value, Operation step) {
        return equals(step) || wrapped == null ? value : wrapped.binding.apply(wrapped.inner.seenFromHere(value, step));
    }

    Operation runBy(SourceType type, Command own, Key ownKey, Amount ownTtl) {
        Operation variant = new Operation(own, call, place, ownKey, ownTtl, wrapped, memos);
        variant.general = this;
        variant.subclass = type;
        variant.links.follows(write());
        return variant;
    }

    /** For the variant of one subclass, the operation as the base class has it; else itself. */
    public Operation general() {
        return general == null ? this : general;
    }

    /** The class that runs it. */
    public SourceType runner() {
        return subclass == null ? method().owner() : subclass;
    }

    /** The client call. */
    public Operation origin() {
        return inner == null ? this : inner.origin();
    }

    /** The innermost step of the path that passes the test, else this. */
    public Operation innermost(Predicate<Operation> test) {
        Operation found = this;
        for (Operation step : path()) {
            found = test.test(step) ? step : found;
        }
        return found;
    }

    /** The same command in the callers that know most about it; itself when nobody is seen to call. */
    public List<Operation> outermost() {
        return memos.outermost().of(this);
    }

    List<Operation> findOutermost() {
        List<Operation> outer = callers().outer();
        Operation twin = callers().twin();
        Set<Operation> found = new LinkedHashSet<>();
        outer.stream()
                .filter(caller -> caller.callers().twin() == null)
                .forEach(caller -> found.addAll(caller.outermost()));
        return !found.isEmpty()
                ? List.copyOf(found)
                : twin != null
                        ? twin.outermost()
                        : outer.isEmpty() ? List.of(this) : outer.get(0).outermost();
    }

    public boolean isOutermost() {
        return callers().outer().isEmpty() && callers().twin() == null;
    }

    /** Whether the callers of its method, if there are any, have the operation too. */
    public boolean travels() {
        return callers().travels();
    }

    /** The class that {@code this} must have, where the way to the client leads through an override. */
    SourceType selfType() {
        SourceType below = inner != null && call instanceof Value.Call made && made.access() != Value.Access.EXPLICIT
                ? inner.selfType()
                : null;
        return below != null && below.lineage().contains(method().owner()) ? below : method().owner();
    }

    private Links.Callers callers() {
        return links.callersOf(this, memos);
    }

    private Links.Context context() {
        return links.contextOf(this, memos);
    }

    Links draftLinks() {
        return links;
    }

    void unlink() {
        links = new Links();
    }
}
