package dev.cachelint.audit;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an audit saw, with the sentences that both reports share. */
public final class AuditReport {
    /** What was read, and when the audit began. */
    record Scope(String server, int nodes, ZonedDateTime origin) {}

    /**
     * The entries of guarded caches.
     *
     * @param unchecked keys that may be such entries, which the server would not tell
     */
    record GuardEntries(long found, Optional<Gap> unchecked) {}

    /** Keys about which the server refused a question. */
    record Gap(long keys, String firstReason) {}

    /**
     * One chart's keys.
     *
     * @param prefix absent for all keys together, and empty for those that fall under no other prefix
     * @param isPartial whether some keys of the prefix may be counted under a shorter one
     * @param undercount the most keys that a second may lack
     */
    record Section(
            Optional<String> prefix,
            long keys,
            long permanent,
            long stale,
            boolean isPartial,
            long undercount,
            List<Cliff> cliffs,
            ExpiryChart chart) {
        static Section of(Optional<String> prefix, ExpiryTimeline timeline, boolean isPartial, List<Cliff> cliffs) {
            return new Section(
                    prefix,
                    timeline.keys(),
                    timeline.permanent(),
                    timeline.stale(),
                    isPartial,
                    timeline.thinned(),
                    cliffs,
                    ExpiryChart.of(timeline, cliffs));
        }

        String title() {
            return prefix.map(text -> text.isEmpty() ? "Other keys" : AuditWording.printable(text) + "*")
                    .orElse("All keys");
        }

        String counts() {
            return (isPartial ? "At least " : "") + AuditWording.count(keys, "key") + ", "
                    + AuditWording.number(permanent) + " with no TTL"
                    + (stale > 0 ? ", " + AuditWording.number(stale) + " already stale" : "")
                    + (chart.later() > 0 ? ", " + AuditWording.number(chart.later()) + " beyond the chart" : "");
        }

        boolean expires() {
            return keys > permanent + stale;
        }
    }

    private final Scope scope;
    private final CliffThreshold threshold;
    private final List<Section> sections;
    private final GuardEntries guardEntries;
    private final Optional<Gap> gap;

    AuditReport(
            Scope scope,
            CliffThreshold threshold,
            List<Section> sections,
            GuardEntries guardEntries,
            Optional<Gap> gap) {
        this.scope = scope;
        this.threshold = threshold;
        this.sections = sections;
        this.guardEntries = guardEntries;
        this.gap = gap;
    }

    public boolean hasCliff() {
        return sections.stream().anyMatch(section -> !section.cliffs.isEmpty());
    }

    /** Why not every key was read, if so. */
    public Optional<String> problem() {
        return gap.map(unread -> "the TTL of " + AuditWording.count(unread.keys, "key") + " could not be read: "
                + unread.firstReason
                + (unread.firstReason.startsWith("NOPERM")
                        ? "; allow PTTL on them, or leave them out with --match"
                        : ""));
    }

    public String text(boolean colour) {
        return new AuditText(colour).render(this);
    }

    public String html() {
        return new AuditPage().render(this);
    }

    String heading() {
        return scope.server + (scope.nodes > 1 ? " (" + scope.nodes + " primaries)" : "") + ", read at "
                + AuditWording.dateAndTime(scope.origin);
    }

    /** How to read the charts. */
    List<String> legend() {
        List<String> lines = new ArrayList<>();
        if (sections.get(0).expires()) {
            lines.add("Each column shows the keys that expire in its busiest second.");
            lines.add(threshold.describe());
        }
        if (guardEntries.found > 0) {
            lines.add("A guarded cache's entries (" + AuditWording.number(guardEntries.found)
                    + ") count as expiring when their refreshes begin.");
        }
        guardEntries.unchecked.ifPresent(unread -> lines.add("Any entries of a guarded cache among "
                + AuditWording.count(unread.keys, "key") + " are drawn later than their refreshes begin;"
                + " allow GETRANGE and TIME (" + unread.firstReason + ")."));
        return lines;
    }

    /** Those with a cliff first, then by size. The sum of all keys is left out where it repeats the only prefix. */
    List<Section> charted() {
        return sections.stream()
                .skip(sections.size() <= 2 ? 1 : 0)
                .sorted(Comparator.comparing(section -> section.cliffs.isEmpty()))
                .toList();
    }

    /** A sentence for each cliff, soonest first. */
    List<String> cliffs() {
        record Named(Section section, Cliff cliff) {}
        return sections.stream()
                .flatMap(section -> section.cliffs.stream().map(cliff -> new Named(section, cliff)))
                .sorted(Comparator.comparingLong(named -> named.cliff.first()))
                .map(named -> describe(named.section, named.cliff))
                .toList();
    }

    private String describe(Section section, Cliff cliff) {
        String keys = section.prefix
                .map(prefix -> prefix.isEmpty() ? "other keys" : "`" + section.title() + "` keys")
                .orElse("keys of several prefixes");
        // The middle of the first instant's error, so that midnight does not read as 23:59:59.
        long second = (cliff.first() + 500) / 1000;
        ZonedDateTime at = scope.origin.plusSeconds(second);
        return (section.isPartial || section.undercount > 0 ? "At least " : "") + AuditWording.number(cliff.keys())
                + " " + keys
                + " expire within " + AuditWording.duration(cliff.seconds()) + " at "
                + (at.toLocalDate().equals(scope.origin.toLocalDate())
                        ? AuditWording.time(at)
                        : AuditWording.dateAndTime(at))
                + ", in " + AuditWording.duration(second)
                + (cliff.seconds() > 1 ? ", up to " + AuditWording.number(cliff.peak()) + " a second" : "");
    }

    /** The closing lines. */
    List<String> totals() {
        Section all = sections.get(0);
        String totals = "Read " + AuditWording.count(all.keys, "key") + ", " + AuditWording.number(all.permanent)
                + " with no TTL: " + (hasCliff() ? AuditWording.count(cliffs().size(), "cliff") : "no cliff") + ".";
        Stream<String> advice = hasCliff()
                ? Stream.of("Spread their TTLs more widely; 'cache-lint check' finds the code that writes them.")
                : Stream.of("If the keys are in another database, end the address with its number, as in /1.")
                        .filter(hint -> all.keys == 0 && gap.isEmpty());
        return Stream.concat(Stream.of(totals), advice).toList();
    }
}
