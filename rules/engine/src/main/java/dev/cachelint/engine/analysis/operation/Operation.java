package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import java.util.ArrayList;
import java.util.List;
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
    private final @Nullable Operation inner;
    private final List<Operation> outer = new ArrayList<>(0);
    private Command command;
    private @Nullable Operation write;
    private boolean inTransaction;
    private @Nullable Operation laterExpire;

    Operation(Command command, Value call, Place place, Key key, @Nullable Amount ttl, @Nullable Operation inner) {
        this.command = command;
        this.call = call;
        this.place = place;
        this.key = key;
        this.ttl = ttl;
        this.inner = inner;
        this.inTransaction = inner != null && inner.inTransaction;
    }

    public Command command() {
        return command;
    }

    public Effect effect() {
        return command.effect();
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

    /** In milliseconds; null when the command sets none. */
    public @Nullable Amount ttl() {
        return ttl;
    }

    public @Nullable Operation inner() {
        return inner;
    }

    /** For an expire, the write of its key that comes before it in this method. */
    public @Nullable Operation write() {
        return write;
    }

    /** For an expire, the write of its key that comes before it here or in a wrapper. */
    public @Nullable Operation anyWrite() {
        return write != null || inner == null ? write : inner.anyWrite();
    }

    /** For a write, the expire that follows it in this method. */
    @Nullable
    Operation laterExpire() {
        return laterExpire;
    }

    public boolean isInTransaction() {
        return inTransaction;
    }

    /** Whether the key gets a TTL, or may. */
    public boolean expires() {
        return command.row().ownTtl() || (ttl != null && !ttl.isNever());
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
        List<Operation> found = new ArrayList<>();
        for (Operation caller : outer) {
            found.addAll(caller.outermost());
        }
        return found.isEmpty() ? List.of(this) : found;
    }

    public boolean isOutermost() {
        return outer.isEmpty();
    }

    void calledAs(Operation caller) {
        outer.add(caller);
    }

    void follows(Operation earlier) {
        write = earlier;
        earlier.laterExpire = this;
        command = command.storing(earlier.command.value());
    }

    void runsInTransaction() {
        inTransaction = true;
    }
}
