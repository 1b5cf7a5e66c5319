package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Counts keys by prefix and by second of expiry, in memory that does not grow with their number.
 *
 * <p>Every key gets its own prefix at first. Now and then the smallest prefixes hand their keys to a shorter one, and a
 * sketch remembers how many, so that a large prefix gets its name however late or thinly its keys arrive.
 */
final class KeyCensus {
    static final int MAX_PREFIXES = 256;
    static final int MAX_SECONDS = 250_000;
    static final int KEYS_BETWEEN_CHECKS = 8192;

    /** Among too many prefixes, a smaller one is likely a name or an id, as in "user:alice:cart". */
    private static final int MIN_KEYS_AMONG_MANY = 100;

    /** The keys of one prefix, of which at most {@code handedOver} went to a shorter one before. */
    private record Group(KeyPrefix prefix, ExpiryTimeline timeline, long handedOver) {
        /** Keys in hand count double, or prefixes of one size would keep ousting each other. */
        long rank() {
            return 2 * timeline.keys() + handedOver;
        }
    }

    private final ExpiryTimeline all = new ExpiryTimeline();
    private final Map<String, Group> groups = new HashMap<>();
    private final CountMinSketch handedOver = new CountMinSketch();
    private boolean hasOverflowed;

    void add(KeyPrefix prefix, long expiryMillis) {
        count(prefix, timeline -> timeline.add(expiryMillis));
    }

    void addPermanent(KeyPrefix prefix) {
        count(prefix, ExpiryTimeline::addPermanent);
    }

    void addStale(KeyPrefix prefix) {
        count(prefix, ExpiryTimeline::addStale);
    }

    long keys() {
        return all.keys();
    }

    int secondsKept() {
        return timelines().mapToInt(ExpiryTimeline::size).sum();
    }

    private Stream<ExpiryTimeline> timelines() {
        return Stream.concat(Stream.of(all), groups.values().stream().map(Group::timeline));
    }

    private void count(KeyPrefix prefix, Consumer<ExpiryTimeline> addKey) {
        addKey.accept(group(prefix).timeline);
        addKey.accept(all);
        if (all.keys() % KEYS_BETWEEN_CHECKS == 0) {
            keepLargest();
            while (secondsKept() > MAX_SECONDS) {
                timelines().max(Comparator.comparingInt(ExpiryTimeline::size)).ifPresent(ExpiryTimeline::thin);
            }
        }
    }

    private Group group(KeyPrefix prefix) {
        return groups.computeIfAbsent(
                prefix.text(),
                text -> new Group(
                        prefix,
                        new ExpiryTimeline(),
                        hasOverflowed && !text.isEmpty() ? handedOver.estimate(text) : 0));
    }

    private void keepLargest() {
        dissolve(() ->
                named().sorted(Comparator.comparingLong(Group::rank).reversed()).skip(MAX_PREFIXES));
    }

    /** The longest go first, since their keys together may earn a shorter prefix its place. */
    private void dissolve(Supplier<Stream<Group>> unwanted) {
        for (List<Group> left = unwanted.get().toList();
                !left.isEmpty();
                left = unwanted.get().toList()) {
            hasOverflowed = true;
            int longest =
                    left.stream().mapToInt(group -> group.prefix.parts()).max().orElseThrow();
            left.stream().filter(group -> group.prefix.parts() == longest).forEach(this::handOver);
        }
    }

    private void handOver(Group group) {
        groups.remove(group.prefix.text());
        handedOver.add(group.prefix.text(), group.timeline.keys());
        group(group.prefix.shorter()).timeline.absorb(group.timeline);
    }

    private Stream<Group> named() {
        return groups.values().stream().filter(group -> group.prefix.parts() > 0);
    }

    /** All keys together come first, then the prefixes by size. */
    List<AuditReport.Section> summarise(CliffThreshold threshold, long firstWholeSecond) {
        keepLargest();
        if (hasOverflowed) {
            int least = Math.min(MIN_KEYS_AMONG_MANY, threshold.minKeys());
            dissolve(() -> named().filter(group -> group.timeline.keys() < Math.max(least, group.handedOver)));
        }
        List<AuditReport.Section> sections = new ArrayList<>();
        groups.values().stream()
                .sorted(Comparator.comparingLong((Group group) -> -group.timeline.keys())
                        .thenComparing(group -> group.prefix.text()))
                .forEach(group -> sections.add(AuditReport.Section.of(
                        Optional.of(group.prefix.text()),
                        group.timeline,
                        group.handedOver > 0,
                        CliffFinder.find(group.timeline, threshold, firstWholeSecond))));
        List<Cliff> named =
                sections.stream().flatMap(section -> section.cliffs().stream()).toList();
        // The database feels the sum, so prefixes that are harmless alone can make a cliff together.
        List<Cliff> shared = CliffFinder.find(all, threshold, firstWholeSecond).stream()
                .filter(cliff -> !isExplained(cliff, named))
                .toList();
        sections.add(0, AuditReport.Section.of(Optional.empty(), all, false, shared));
        return List.copyOf(sections);
    }

    /** Whether it would be no cliff without those that have a name. */
    private static boolean isExplained(Cliff cliff, List<Cliff> named) {
        long explained = named.stream()
                .filter(other -> other.overlaps(cliff.first(), cliff.last()))
                .mapToLong(Cliff::keys)
                .sum();
        return explained > 0 && cliff.keys() - explained < cliff.limit() * cliff.seconds();
    }
}
