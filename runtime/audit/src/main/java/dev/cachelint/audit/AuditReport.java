package dev.cachelint.audit;

import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an audit saw, with the sentences that both reports share. */
public final class AuditReport {
    /** Keys whose TTL the server would not give. */
    record Gap(long keys, String firstReason) {}

    /**
     * One chart's keys.
     *
     * @param prefix absent for all keys together, and empty for those that fall under no other prefix
     * @param undercount the most keys that a second may lack
     */
    record Section(
            Optional<String> prefix,
            long keys,
            long permanent,
            long undercount,
            List<Cliff> cliffs,
            ExpiryChart chart) {
        static Section of(Optional<String> prefix, ExpiryTimeline timeline, List<Cliff> cliffs) {
            return new Section(
                    prefix,
                    timeline.keys(),
                    timeline.permanent(),
                    timeline.thinned(),
                    cliffs,
                    ExpiryChart.of(timeline, cliffs));
        }

        String title() {
            return prefix.map(text -> text.isEmpty() ? "Other keys" : AuditWording.printable(text) + "*")
                    .orElse("All keys");
        }

        String counts() {
            return AuditWording.count(keys, "key") + ", " + AuditWording.number(permanent) + " with no TTL"
                    + (chart.later() > 0 ? ", " + AuditWording.number(chart.later()) + " beyond the chart" : "");
        }

        boolean expires() {
            return keys > permanent;
        }
    }

    private final String server;
    private final int nodes;
    private final ZonedDateTime origin;
    private final List<Section> sections;
    private final Optional<Gap> gap;

    AuditReport(String server, int nodes, ZonedDateTime origin, List<Section> sections, Optional<Gap> gap) {
        this.server = server;
        this.nodes = nodes;
        this.origin = origin;
        this.sections = sections;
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
        return server + (nodes > 1 ? " (" + nodes + " primaries)" : "") + ", read at "
                + AuditWording.dateAndTime(origin);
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
        ZonedDateTime at = origin.plusSeconds(second);
        return (section.undercount > 0 ? "At least " : "") + AuditWording.number(cliff.keys()) + " " + keys
                + " expire within " + AuditWording.duration(cliff.seconds()) + " at "
                + (at.toLocalDate().equals(origin.toLocalDate()) ? AuditWording.time(at) : AuditWording.dateAndTime(at))
                + ", in " + AuditWording.duration(second);
    }

    /** The closing lines. */
    List<String> totals() {
        Section all = sections.get(0);
        String totals = "Read " + AuditWording.count(all.keys, "key") + ", " + AuditWording.number(all.permanent)
                + " with no TTL: " + (hasCliff() ? AuditWording.count(cliffs().size(), "cliff") : "no cliff") + ".";
        Stream<String> advice = hasCliff()
                ? Stream.of("Give such keys a random TTL each; 'cache-lint check' finds the code that writes them.")
                : Stream.of("If the keys are in another database, end the address with its number, as in /1.")
                        .filter(hint -> all.keys == 0 && gap.isEmpty());
        return Stream.concat(Stream.of(totals), advice).toList();
    }
}
