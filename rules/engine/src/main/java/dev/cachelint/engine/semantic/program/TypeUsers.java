package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.Signatures;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The files that can get hold of an object of some classes, told from their words alone. Such a file names one of the
 * classes, or names a member that gives one and can get hold of that member's class: {@code app.stores().client()}.
 */
public final class TypeUsers {
    private final Program program;
    private final BitSet found = new BitSet();
    private final Set<String> types = new HashSet<>();
    private final Set<String> members = new HashSet<>();
    private final Map<String, BitSet> asked = new HashMap<>();

    /** Could these files get hold of the type, which those others name? */
    private record Question(String type, BitSet naming, BitSet candidates, boolean direct) {}

    private final Deque<Question> pending = new ArrayDeque<>();

    /** Starts from the files that name each class, and looks only among the candidates. */
    public TypeUsers(Program program, Map<String, BitSet> naming, BitSet candidates) {
        this.program = program;
        naming.forEach((type, files) -> ask(type, files, candidates, true));
        while (!pending.isEmpty()) {
            followMembers(pending.remove());
        }
    }

    private void ask(String type, BitSet naming, BitSet candidates, boolean direct) {
        BitSet unasked = (BitSet) candidates.clone();
        unasked.andNot(asked.getOrDefault(type, new BitSet()));
        if (unasked.isEmpty() && (!direct || types.contains(type))) {
            return;
        }
        for (String name : program.withHeirNames(type)) {
            BitSet earlier = asked.computeIfAbsent(name, absent -> new BitSet());
            BitSet fresh = (BitSet) candidates.clone();
            fresh.andNot(earlier);
            earlier.or(fresh);
            BitSet files = name.equals(type) ? naming : program.positionsMentioning(name);
            if (direct || !fresh.isEmpty()) {
                pending.add(new Question(name, files, (BitSet) fresh.clone(), direct));
            }
            fresh.and(files);
            found.or(fresh);
            if (direct) {
                types.add(name);
            }
        }
    }

    private void followMembers(Question question) {
        question.candidates.andNot(found);
        if (!question.direct && question.candidates.isEmpty()) {
            return;
        }
        for (SourceFile file : program.files(question.naming)) {
            for (Signatures.Member member : Program.membersNaming(question.type, file)) {
                if (question.direct) {
                    members.add(member.name());
                }
                BitSet users = member.name().isEmpty()
                        ? (BitSet) question.candidates.clone()
                        : program.positionsMentioning(member.name());
                users.and(question.candidates);
                if (!users.isEmpty()) {
                    ask(member.owner(), program.positionsMentioning(member.owner()), users, false);
                }
            }
        }
    }

    public List<SourceFile> files() {
        return program.files(found);
    }

    public Holders holders() {
        return new Holders(types, members);
    }
}
