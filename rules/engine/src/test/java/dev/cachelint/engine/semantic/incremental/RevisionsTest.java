package dev.cachelint.engine.semantic.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RevisionsTest {
    /** Cells whose texts name other cells, one letter each. A digit stands for itself, and a cycle reads as "?". */
    private static final class Sheet {
        final Map<Character, String> texts;
        final Revisions revisions;
        final Memo<Character, String> written;
        final Memo<Character, String> values;
        final List<Character> worked = new ArrayList<>();

        Sheet(Map<Character, String> texts, Revisions revisions) {
            this.texts = new HashMap<>(texts);
            this.revisions = revisions;
            written = revisions.input(cell -> this.texts.getOrDefault(cell, ""));
            values = revisions.memo(this::evaluate, "?");
        }

        private String evaluate(char cell) {
            worked.add(cell);
            String text = written.of(cell);
            if (text.equals("!")) {
                throw new IllegalStateException();
            }
            return text.chars()
                    .mapToObj(part ->
                            Character.isLetter(part) ? "(" + values.of((char) part) + ")" : Character.toString(part))
                    .collect(Collectors.joining());
        }

        void edit(char cell, String text) {
            revisions.dropUnused();
            texts.put(cell, text);
            revisions.advance();
            worked.clear();
        }
    }

    private final Sheet sheet = new Sheet(Map.of('a', "bc", 'b', "d", 'c', "2", 'd', "1"), Revisions.kept());

    @Test
    void anEditRedoesWhatReadsItAtAnyDistanceAndNothingElse() {
        sheet.values.of('a');

        sheet.edit('d', "3");

        assertThat(sheet.values.of('a')).isEqualTo("((3))(2)");
        assertThat(sheet.worked).containsExactly('a', 'b', 'd');
    }

    @Test
    void aWatchedResultThatComesOutEqualStopsTheEdit() {
        Supplier<Object> reader = sheet.revisions.once(
                () -> List.of(sheet.revisions.watch(() -> sheet.values.of('b').length())));
        Object first = reader.get();

        sheet.edit('d', "3");
        assertThat(reader.get()).isSameAs(first);

        sheet.edit('d', "33");
        assertThat(reader.get()).isEqualTo(List.of(4));
    }

    @Test
    void anAnswerThatARevisionDidNotUseIsDropped() {
        sheet.values.of('a');
        sheet.edit('z', "");
        sheet.values.of('b');
        sheet.edit('z', "");

        sheet.values.of('a');

        assertThat(sheet.worked).containsExactly('a', 'c');
    }

    @Test
    void anAnswerThatRestsOnSomethingUntrackedIsRedoneEachTime() {
        Supplier<Object> reader = sheet.revisions.once(() -> {
            sheet.revisions.noteUntracked();
            return new Object();
        });
        Object first = reader.get();
        assertThat(reader.get()).isSameAs(first);

        sheet.edit('z', "");

        assertThat(reader.get()).isNotSameAs(first);
    }

    @Test
    void workThatThrowsLeavesNoAnswer() {
        sheet.edit('c', "!");
        assertThatThrownBy(() -> sheet.values.of('a')).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> sheet.values.of('a')).isInstanceOf(IllegalStateException.class);

        sheet.edit('c', "5");

        assertThat(sheet.values.of('a')).isEqualTo("((1))(5)");
        assertThat(sheet.worked).containsExactly('a', 'c');
    }

    @Test
    void aCycleIsKeptForThoseWhoEnterItAtTheSamePoint() {
        sheet.edit('d', "b");
        assertThat(sheet.values.of('b')).isEqualTo("((?))");

        sheet.edit('z', "");
        assertThat(sheet.values.of('b')).isEqualTo("((?))");
        assertThat(sheet.worked).isEmpty();

        sheet.edit('z', "");
        assertThat(sheet.values.of('d')).isEqualTo("((?))");
        assertThat(sheet.values.of('b')).isEqualTo("(?)");
    }

    @Test
    void keptAnswersEqualFreshOnesWhateverIsEditedAndAsked() {
        Random random = new Random(Long.getLong("cachelint.seed", 1));
        Supplier<Character> anyCell = () -> (char) ('a' + random.nextInt(7));
        for (int round = 0; round < 20_000; round++) {
            StringBuilder text = new StringBuilder().append(random.nextInt(2));
            for (int parts = random.nextInt(3); parts > 0; parts--) {
                text.append(anyCell.get());
            }
            sheet.edit(anyCell.get(), text.toString());
            Sheet fresh = new Sheet(sheet.texts, Revisions.NONE);
            for (int questions = random.nextInt(4); questions > 0; questions--) {
                char cell = anyCell.get();
                assertThat(sheet.values.of(cell))
                        .as("%s in %s", cell, sheet.texts)
                        .isEqualTo(fresh.values.of(cell));
            }
        }
    }
}
