package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import java.util.ArrayList;
import java.util.List;

/** What keeps a family that is loaded on a miss from being a proven cache. */
record Doubts(KeyFamily family, StoredValues values) {
    List<Finding.Related> find() {
        List<Finding.Related> doubts = new ArrayList<>();
        family.readings().forEach(reading -> reading.unproven().ifPresent(doubts::add));
        for (Operation write : family.writes()) {
            if (!isCopy(write)) {
                doubts.add(new Finding.Related(
                        write.place().location(),
                        "what " + write.method() + " stores is not shown to be kept anywhere else"));
            }
            write.path().stream()
                    .filter(step ->
                            TypeGroup.SCHEDULED.isOn(step.method().declaration().modifiers())
                                    && !family.followsMiss(write))
                    .findFirst()
                    .ifPresent(
                            step -> doubts.add(
                                    new Finding.Related(
                                            step.place().location(),
                                            step.method()
                                                    + " refills the keys on a schedule, and a shorter TTL may end before its next run")));
        }
        family.strays()
                .forEach(stray ->
                        doubts.add(new Finding.Related(stray.call().place().location(), stray.note())));
        family.overlapping().stream()
                .filter(other -> other.effect() != Effect.DELETE)
                .findFirst()
                .ifPresent(other -> doubts.add(
                        new Finding.Related(other.place().location(), other.method() + " may use the same keys")));
        return doubts;
    }

    private boolean isCopy(Operation write) {
        Value stored = write.stored();
        if (family.earlierValueOf(write).isPresent()
                || values.isGenerated(stored)
                || values.isMadeFrom(stored, call -> call.meaningByName().readsClock())) {
            return false;
        }
        return family.writesToSource(write)
                || (!values.isEditedWithInput(write) && (family.followsMiss(write) || isLoadedByItsKey(write)));
    }

    /** A row that was asked for by something else than the key, such as another user's id, is no copy of what readers load. */
    private boolean isLoadedByItsKey(Operation write) {
        return values.rowsOf(write.stored())
                .filter(query -> Values.bare(StoredValues.unconverted(write.stored())) instanceof Value.Element
                        || !StoredValues.takesInputBesideKey(query, write))
                .isPresent();
    }
}
