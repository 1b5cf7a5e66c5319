package dev.cachelint.audit;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers, times and names as the reports show them. */
final class AuditWording {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss z", Locale.ROOT);
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final long[] UNIT_SECONDS = {86_400, 3600, 60, 1};
    private static final String[] UNIT_NAMES = {" d", " h", " min", " s"};

    private AuditWording() {}

    static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** In its two largest units. */
    static String duration(long seconds) {
        int unit = 0;
        while (unit < UNIT_SECONDS.length - 1 && seconds < UNIT_SECONDS[unit]) {
            unit++;
        }
        long rest = unit == UNIT_SECONDS.length - 1 ? 0 : seconds % UNIT_SECONDS[unit] / UNIT_SECONDS[unit + 1];
        return seconds / UNIT_SECONDS[unit] + UNIT_NAMES[unit] + (rest == 0 ? "" : " " + rest + UNIT_NAMES[unit + 1]);
    }

    static String time(ZonedDateTime moment) {
        return TIME.format(moment);
    }

    static String dateAndTime(ZonedDateTime moment) {
        return time(moment) + " on " + moment.toLocalDate();
    }

    /** A key may hold anything, such as a terminal's escape codes or a mark that reverses the text after it. */
    static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found ->
                        String.format(Locale.ROOT, "\\\\u%04x", found.group().codePointAt(0)));
    }
}
