package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.syntax.Operator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stretch of a method that runs under one condition, or again and again. Compared by identity. */
public final class Scope {

    public enum Kind {
        METHOD,
        BRANCH,
        TRY,
        CATCH,
        FINALLY,
        /** A loop that tests a condition. */
        WHILE,
        /** A for-each loop, or a lambda that is run for each element. */
        EACH,
        CALLBACK
    }

    /** How a stretch ends: it runs on, it continues, it breaks, or it returns or throws. */
    enum Exit {
        NONE,
        CONTINUE,
        JUMP,
        LEAVE
    }

    private final @Nullable Scope parent;
    private final Kind kind;
    private final @Nullable Object fork;
    private final int depth;
    /** An ancestor, picked so that any other is a logarithmic number of steps away. Each early return nests what follows. */
    private final Scope shortcut;

    private final @Nullable Scope loop;
    private final Set<Kind> enclosingKinds;
    private final int order;
    private final @Nullable Place start;
    private Value subject;
    private final Value condition;
    private Exit exit = Exit.NONE;

    /** Scopes with the same fork exclude each other. */
    Scope(@Nullable Scope parent, Kind kind, @Nullable Object fork, Value subject, @Nullable Place start) {
        this.parent = parent;
        this.kind = kind;
        this.fork = fork;
        this.start = start;
        this.subject = subject;
        this.order = start == null ? 0 : start.order();
        this.condition = parent == null || start == null
                ? Value.TRUE
                : kind == Kind.BRANCH
                        ? new Value.Arithmetic(Operator.AND, subject, parent.condition, start)
                        : parent.condition;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.shortcut = parent == null
                ? this
                : parent.depth - parent.shortcut.depth == parent.shortcut.depth - parent.shortcut.shortcut.depth
                        ? parent.shortcut.shortcut
                        : parent;
        this.loop = kind == Kind.WHILE || kind == Kind.EACH ? this : parent == null ? null : parent.loop;
        this.enclosingKinds = EnumSet.of(kind);
        if (parent != null) {
            enclosingKinds.addAll(parent.enclosingKinds);
        }
    }

    void endsBy(Exit how) {
        exit = how;
    }

    void runsWhile(Value condition) {
        subject = condition;
    }

    @Nullable
    Scope parent() {
        return parent;
    }

    /** The rank at which it begins. */
    public int order() {
        return order;
    }

    /** Where a loop stands. */
    public Place start() {
        return Objects.requireNonNull(start);
    }

    public Kind kind() {
        return kind;
    }

    /** A branch's or loop's condition, or what is iterated. */
    public Value subject() {
        return subject;
    }

    public boolean isIn(Kind wanted) {
        return enclosingKinds.contains(wanted);
    }

    /** The nearest loop, which may be this. */
    public @Nullable Scope loop() {
        return loop;
    }

    /** The enclosing loops, from the inside out. */
    public List<Scope> loops() {
        List<Scope> loops = new ArrayList<>();
        for (Scope at = loop; at != null; at = at.parent == null ? null : at.parent.loop) {
            loops.add(at);
        }
        return loops;
    }

    public boolean isWithin(Scope outer) {
        Scope at = this;
        while (at != null && at.depth > outer.depth) {
            at = at.shortcut.depth >= outer.depth ? at.shortcut : at.parent;
        }
        return outer.equals(at);
    }

    /** What holds whenever this runs, as one value that shares its parts with those of the scopes round it. */
    public Value condition() {
        return condition;
    }

    /** What holds whenever this runs, from the inside out. */
    public List<Value> guards() {
        return guardsAfter(-1);
    }

    /** Those that were tested since a place, which are all that can use its result. */
    public List<Value> guardsSince(Place earlier) {
        return guardsAfter(earlier.order());
    }

    private List<Value> guardsAfter(int first) {
        List<Value> guards = new ArrayList<>();
        for (Scope at = this; at != null && at.order >= first; at = at.parent) {
            if (at.kind == Kind.BRANCH) {
                guards.add(at.subject);
            }
        }
        return guards;
    }

    /** Those that do not also guard the other. */
    public List<Value> guardsApartFrom(Scope other) {
        Scope shared = this;
        for (Scope at = other; shared != null && at != null && !shared.equals(at); ) {
            if (shared.depth >= at.depth) {
                shared = shared.parent;
            } else {
                at = at.parent;
            }
        }
        return guardsAfter(shared == null ? -1 : shared.order + 1);
    }

    /** Whether it stands in an arm of the {@code if} with this guard, and not merely after that {@code if} has left. */
    public boolean isArmOf(Value guard) {
        return (fork != null && Values.same(subject, guard)) || (parent != null && parent.isArmOf(guard));
    }

    /** Whether control can go from here to the next round of the nearest loop. */
    public boolean comesRound() {
        Exit pending = Exit.NONE;
        for (Scope at = this; at != null && !at.equals(loop); at = at.parent) {
            pending = at.passOn(pending);
        }
        return pending == Exit.NONE || pending == Exit.CONTINUE;
    }

    boolean flowsTo(Scope later) {
        Scope from = this;
        Scope to = later;
        Scope fromArm = this;
        Scope toArm = later;
        Exit pending = Exit.NONE;
        while (from != null && to != null && !from.equals(to)) {
            if (from.depth >= to.depth) {
                pending = from.passOn(pending);
                fromArm = from;
                from = from.parent;
            } else {
                toArm = to;
                to = to.parent;
            }
        }
        boolean excluded = !fromArm.equals(toArm)
                && !fromArm.equals(from)
                && !toArm.equals(to)
                && fromArm.fork != null
                && fromArm.fork == toArm.fork;
        return !excluded && (pending == Exit.NONE || toArm.kind == Kind.FINALLY);
    }

    /** The exit that is still under way after leaving this scope. */
    private Exit passOn(Exit pending) {
        return switch (kind) {
            case CALLBACK, EACH -> Exit.NONE;
            case WHILE -> pending == Exit.LEAVE ? pending : Exit.NONE;
            default -> pending == Exit.NONE ? exit : pending;
        };
    }
}
