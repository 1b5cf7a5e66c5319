package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;

/** Seconds from {@code from} and before {@code to}, in which keys expire at one rate, but for chance. */
record Plateau(long from, long to, long keys) {
    /** The square of five and a half standard deviations. */
    private static final double BEYOND_CHANCE = 30;

    private record Join(Plateau left, Plateau right, double contrast) {}

    /** Starts with single seconds, and joins the likest neighbours until all differ by more than chance. */
    static List<Plateau> covering(NavigableMap<Long, ExpirySecond> seconds, long from, long to) {
        NavigableMap<Long, Plateau> plateaus = new TreeMap<>();
        long next = from;
        while (next < to) {
            Long busy = seconds.ceilingKey(next);
            Plateau plateau = busy != null && busy == next
                    ? new Plateau(
                            next,
                            next + 1,
                            seconds.getOrDefault(next, ExpirySecond.EMPTY).keys())
                    : new Plateau(next, busy == null ? to : Math.min(busy, to), 0);
            plateaus.put(next, plateau);
            next = plateau.to;
        }
        PriorityQueue<Join> joins = new PriorityQueue<>(Comparator.comparingDouble(Join::contrast));
        plateaus.values().forEach(plateau -> offerJoinWithNext(plateau, plateaus, joins));
        while (!joins.isEmpty()) {
            Join join = joins.remove();
            // Either side may have been joined to its other neighbour since.
            if (join.left.equals(plateaus.get(join.left.from)) && plateaus.remove(join.right.from, join.right)) {
                Plateau joined = join.left.plus(join.right);
                plateaus.put(joined.from, joined);
                offerJoinWithNext(joined, plateaus, joins);
                if (joined.from > from) {
                    offerJoinWithNext(plateaus.lowerEntry(joined.from).getValue(), plateaus, joins);
                }
            }
        }
        return new ArrayList<>(plateaus.values());
    }

    private static void offerJoinWithNext(
            Plateau left, NavigableMap<Long, Plateau> plateaus, PriorityQueue<Join> joins) {
        Plateau right = plateaus.get(left.to);
        if (right != null) {
            // The likelihood-ratio test of two Poisson rates against one.
            double contrast = 2 * (left.fit() + right.fit() - left.plus(right).fit());
            if (contrast < BEYOND_CHANCE) {
                joins.add(new Join(left, right, contrast));
            }
        }
    }

    long seconds() {
        return to - from;
    }

    double rate() {
        return (double) keys / seconds();
    }

    private Plateau plus(Plateau next) {
        return new Plateau(from, next.to, keys + next.keys);
    }

    private double fit() {
        return keys == 0 ? 0 : keys * Math.log(rate());
    }
}
