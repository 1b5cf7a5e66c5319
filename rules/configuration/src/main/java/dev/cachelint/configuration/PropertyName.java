package dev.cachelint.configuration;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name such as {@code spring.cache.redis.time-to-live}. Spring takes {@code timeToLive} for the same. */
record PropertyName(List<String> parts) {
    static final PropertyName ROOT = new PropertyName(List.of());

    private static final Pattern PART = Pattern.compile("\\[([^\\]]*)]|[^.\\[]+");

    static PropertyName of(String written) {
        return ROOT.and(written);
    }

    /** Without the case, hyphens and underscores that Spring ignores. */
    static String relaxed(String text) {
        return text.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
    }

    PropertyName and(String written) {
        List<String> longer = new ArrayList<>(parts);
        for (Matcher part = PART.matcher(written); part.find(); ) {
            longer.add(part.group(1) != null ? part.group(1) : part.group());
        }
        return new PropertyName(List.copyOf(longer));
    }

    List<String> relaxedParts() {
        return parts.stream().map(PropertyName::relaxed).toList();
    }

    /** Takes this for a pattern, in which {@code *} is any one part and a final {@code **} any rest. */
    boolean matches(PropertyName name) {
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            if (part.equals("**")) {
                return true;
            }
            if (i == name.parts.size() || !(part.equals("*") || relaxed(part).equals(relaxed(name.parts.get(i))))) {
                return false;
            }
        }
        return parts.size() == name.parts.size();
    }
}
