package dev.cachelint.errorprone.mutation;

import dev.cachelint.errorprone.harness.Workspace;
import java.util.Random;
import java.util.function.BiConsumer;
import spoon.reflect.declaration.CtType;

/** The changes that keep a program's meaning. */
enum Rewrite {
    RENAME(Spellings::rename),
    PARENTHESISE(Spellings::parenthesise),
    QUALIFY(Spellings::qualify),
    EXTRACT_LOCAL(Extractions::locals),
    EXTRACT_CONSTANT(Extractions::constants),
    EXTRACT_METHOD(Extractions::methods),
    WRAP(Extractions::wrappers);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final BiConsumer<Draft, Random> edit;

    Rewrite(BiConsumer<Draft, Random> edit) {
        this.edit = edit;
    }

    /** Rewrites a random share of the places that allow it, and tells how many files changed. */
    int applyTo(Workspace project, Random random) {
        int changed = 0;
        for (CtType<?> type : Model.typesOf(project)) {
            Draft draft = new Draft(type);
            edit.accept(draft, random);
            String path = draft.file().toString();
            String result = draft.result();
            changed += result.equals(project.read(path)) ? 0 : 1;
            project.write(path, result);
        }
        return changed;
    }
}
