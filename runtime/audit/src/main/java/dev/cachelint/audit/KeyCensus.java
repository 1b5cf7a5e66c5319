package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Counts keys by prefix and by second of expiry, in memory that does not grow with their number. */
final class KeyCensus {
    static final int MAX_PREFIXES = 256;
    static final int MAX_SECONDS = 250_000;

    private static final int KEYS_BETWEEN_CHECKS = 4096;

    /** A prefix with fewer kinds of key below it is followed by words, not by names or ids. */
    private static final int MANY_CHILDREN = 16;

    private static final class Group {
        /** From the empty prefix to its own. */
        final List<String> lineage;

        final ExpiryTimeline timeline = new ExpiryTimeline();

        /** Whether it takes the keys of all longer prefixes too. */
        boolean isFolded;

        Group(List<String> lineage) {
            this.lineage = List.copyOf(lineage);
        }
    }

    private final int depth;
    private final ExpiryTimeline all = new ExpiryTimeline();
    private final Map<String, Group> groups = new HashMap<>();
    private boolean isFull;

    KeyCensus(int depth) {
        this.depth = depth;
    }

    void add(byte[] key, long expiryMillis) {
        groupOf(key).timeline.add(expiryMillis);
        all.add(expiryMillis);
        keepBounded();
    }

    void addPermanent(byte[] key) {
        groupOf(key).timeline.addPermanent();
        all.addPermanent();
        keepBounded();
    }

    long keys() {
        return all.keys();
    }

    int secondsKept() {
        return timelines().mapToInt(ExpiryTimeline::size).sum();
    }

    private Stream<ExpiryTimeline> timelines() {
        return Stream.concat(Stream.of(all), groups.values().stream().map(group -> group.timeline));
    }

    private Group groupOf(byte[] key) {
        List<String> lineage = KeyPrefix.of(key, depth);
        Group nearest = null;
        for (String prefix : lineage) {
            nearest = groups.getOrDefault(prefix, nearest);
            if (nearest != null && nearest.isFolded) {
                return nearest;
            }
        }
        return isFull && nearest != null ? nearest : group(lineage);
    }

    private Group group(List<String> lineage) {
        return groups.computeIfAbsent(lineage.get(lineage.size() - 1), prefix -> new Group(lineage));
    }

    private void keepBounded() {
        if (!isFull && groups.size() >= MAX_PREFIXES) {
            mostBranched().ifPresentOrElse(this::fold, this::keepLargest);
        }
        if (all.keys() % KEYS_BETWEEN_CHECKS == 0) {
            while (secondsKept() > MAX_SECONDS) {
                timelines().max(Comparator.comparingInt(ExpiryTimeline::size)).ifPresent(ExpiryTimeline::thin);
            }
        }
    }

    /** Such as "user:", where keys are like "user:alice:cart". */
    private Optional<List<String>> mostBranched() {
        Map<List<String>, Set<String>> children = new HashMap<>();
        for (Group group : groups.values()) {
            for (int length = 2; length < group.lineage.size(); length++) {
                children.computeIfAbsent(group.lineage.subList(0, length), parent -> new HashSet<>())
                        .add(group.lineage.get(length));
            }
        }
        return children.keySet().stream()
                .filter(parent -> children.getOrDefault(parent, Set.of()).size() >= MANY_CHILDREN)
                .max(Comparator.comparingInt(
                        parent -> children.getOrDefault(parent, Set.of()).size()));
    }

    private void fold(List<String> lineage) {
        Group parent = group(lineage);
        parent.isFolded = true;
        for (Group group : List.copyOf(groups.values())) {
            if (group != parent && Collections.indexOfSubList(group.lineage, lineage) == 0) {
                merge(group, parent);
            }
        }
    }

    /** SCAN goes in no order, so a prefix that has been rare so far is rare. */
    private void keepLargest() {
        isFull = true;
        Group rest = group(List.of(""));
        // A parent that stays takes its dropped children's later keys, so it must have their earlier ones too.
        for (Group dropped :
                bySize().skip(MAX_PREFIXES / 2).filter(group -> group != rest).toList()) {
            Group heir = rest;
            for (String prefix : dropped.lineage.subList(0, dropped.lineage.size() - 1)) {
                heir = groups.getOrDefault(prefix, heir);
            }
            merge(dropped, heir);
        }
    }

    private void merge(Group from, Group into) {
        into.timeline.absorb(from.timeline);
        groups.remove(from.lineage.get(from.lineage.size() - 1));
    }

    private Stream<Group> bySize() {
        return groups.values().stream()
                .sorted(Comparator.comparingLong((Group group) -> -group.timeline.keys())
                        .thenComparing(group -> group.lineage.toString()));
    }

    /** All keys together come first, then the prefixes by size. */
    List<AuditReport.Section> summarise(CliffFinder finder) {
        List<AuditReport.Section> sections = new ArrayList<>();
        bySize().forEach(group -> sections.add(AuditReport.Section.of(
                Optional.of(group.lineage.get(group.lineage.size() - 1)), group.timeline, finder.in(group.timeline))));
        List<Cliff> named =
                sections.stream().flatMap(section -> section.cliffs().stream()).toList();
        // Many small prefixes can make a cliff together.
        List<Cliff> shared = finder.in(all).stream()
                .filter(cliff -> named.stream().noneMatch(cliff::overlaps))
                .toList();
        sections.add(0, AuditReport.Section.of(Optional.empty(), all, shared));
        return List.copyOf(sections);
    }
}
