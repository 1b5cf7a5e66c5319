package dev.cachelint.engine.finding;

import java.util.List;

/**
 * Whether anything but a reload would happen if an entry vanished early.
 *
 * @param reasons what shows it, the most telling first
 * @param doubts why a cache's TTL may not be shortened unasked
 */
public record Verdict(Kind kind, List<Finding.Related> reasons, List<Finding.Related> doubts) {
    public enum Kind {
        STATE("state or a deadline"),
        /** Only a name says so. */
        LIKELY_STATE("probably state or a deadline"),
        PROVEN_CACHE("a proven cache"),
        LIKELY_CACHE("probably a cache"),
        UNKNOWN("unknown");

        private final String text;

        Kind(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    public static Verdict of(Kind kind, Location where, String reason) {
        return new Verdict(kind, List.of(new Finding.Related(where, reason)), List.of());
    }

    public boolean isState() {
        return kind == Kind.STATE || kind == Kind.LIKELY_STATE;
    }

    /** Whether a fixed TTL is a fault. */
    public boolean isCache() {
        return kind == Kind.PROVEN_CACHE || kind == Kind.LIKELY_CACHE;
    }

    /** Why a fix that shortens the TTL is for review; none where it is safe. */
    public List<String> reviewReasons() {
        return (doubts.isEmpty() && kind != Kind.PROVEN_CACHE ? reasons.subList(0, 1) : doubts)
                .stream().map(Finding.Related::note).distinct().toList();
    }
}
