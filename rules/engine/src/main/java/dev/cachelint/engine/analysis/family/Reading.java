package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.semantic.flow.Place;
import java.util.Optional;

/**
 * What one reader does about a miss.
 *
 * @param doubt for a load, what keeps it from being proof
 */
record Reading(Habit habit, Place place, Optional<Finding.Related> doubt) {
    /** From the most telling to the least. */
    enum Habit {
        LOADS("on a miss, %s loads the data again"),
        REFUSES("%s refuses the request when it finds the key"),
        ACTS("on a miss, %s does more than read"),
        MAKES_UP("on a miss, %s makes up a new value"),
        CHECKS_INPUT("%s checks its input against the entry"),
        REFILLS("on a miss, %s writes the entry again"),
        /** Returns the entry to callers that cannot be seen. */
        HANDS_ON("what the callers of %s do on a miss cannot be seen"),
        DOES_WITHOUT("on a miss, %s fails or starts from nothing");

        private final String text;

        Habit(String text) {
            this.text = text;
        }
    }

    Reading(Habit habit, Place place) {
        this(habit, place, Optional.empty());
    }

    boolean showsState() {
        return habit == Habit.REFUSES || habit == Habit.ACTS || habit == Habit.MAKES_UP || habit == Habit.CHECKS_INPUT;
    }

    Finding.Related reason() {
        return new Finding.Related(place.location(), String.format(habit.text, place.method()));
    }

    /** Why a reading that is no load does not prove a cache. */
    Finding.Related objection() {
        return habit == Habit.REFILLS
                ? new Finding.Related(place.location(), "what a miss writes is not shown to come from a read")
                : reason();
    }

    Optional<Finding.Related> unproven() {
        return habit == Habit.LOADS ? doubt : Optional.of(objection());
    }
}
