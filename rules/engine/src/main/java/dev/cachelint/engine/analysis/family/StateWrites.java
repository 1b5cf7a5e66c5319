package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.family.Reading.Habit;
import dev.cachelint.engine.analysis.operation.Batch;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.finding.Verdict.Kind;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import java.util.Optional;

/** The writes of a key family which show that its entries are more than copies. */
record StateWrites(KeyFamily family, StoredValues values) {
    static Optional<Verdict> state(Place place, String reason) {
        return Optional.of(Verdict.of(Kind.STATE, place.location(), reason));
    }

    /** One such write speaks for the whole family. */
    Optional<Verdict> first() {
        return family.writes().stream()
                .flatMap(write -> shownBy(write).stream())
                .findFirst();
    }

    private Optional<Verdict> shownBy(Operation write) {
        boolean inRedisAlone = !family.writesToSource(write);
        if (inRedisAlone
                && !family.followsMiss(write)
                && values.isEditedWithInput(write)
                && Batch.loopOf(write).isEmpty()) {
            return Optional.of(Verdict.of(
                    Kind.LIKELY_STATE, write.place().location(), "a row is changed, and then saved in Redis alone"));
        }
        // A count that follows the database's keeps a copy fresh.
        if (!inRedisAlone && (write.effect() == Effect.INCREMENT || write.effect() == Effect.EDIT)) {
            return Optional.empty();
        }
        return shapeOf(write, write.stored())
                .or(() -> family.earlierValueOf(write)
                        .filter(read -> inRedisAlone && !family.isRedoneAfterLoad(write, read))
                        .flatMap(read -> state(
                                write.place(),
                                "it is written back after a hit, and nothing is written to its source")));
    }

    Optional<Verdict> shapeOf(Operation write, Value stored) {
        return switch (write.effect()) {
            case SET_IF_ABSENT, WRITE_IF_ABSENT ->
                isMereFill(write) ? Optional.empty() : state(write.place(), "an NX write claims the key");
            case INCREMENT, EDIT -> state(write.place(), "it is counted or edited in Redis");
            default ->
                values.isGenerated(stored)
                                && !isSavedRow(write)
                                && !(family.has(Habit.LOADS)
                                        && family.followsMiss(write)
                                        && !values.loadsIn(stored).isEmpty())
                        ? state(write.place(), "it holds a code or an id that was just made up")
                        : Optional.empty();
        };
    }

    /** A new row may have a new id, and still be saved where readers load it from. */
    boolean isSavedRow(Operation write) {
        return family.has(Habit.LOADS) && family.writesToSource(write);
    }

    /** An NX write claims nothing if nobody asks who won, and it holds loaded rows or stands for a missing one. */
    private boolean isMereFill(Operation write) {
        boolean heeded = write.path().stream()
                .anyMatch(step -> !values.resolver().testsOf(step.place()).isEmpty());
        return !heeded
                && ((family.followsMiss(write) && values.rowsOf(write.stored()).isPresent())
                        || write.key().spellings().stream().anyMatch(Term.ABSENT::isIn));
    }
}
