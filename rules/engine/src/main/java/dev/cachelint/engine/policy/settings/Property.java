package dev.cachelint.engine.policy.settings;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** One entry of a properties file, with the line that {@link Properties} forgets. */
record Property(String key, String value, int line) {
    private static final Pattern STRAY_BACKSLASH = Pattern.compile("\\\\(?!u\\p{XDigit}{4}|[\\s:=#!]|$)");

    static List<Property> all(Path file, String text) {
        List<Property> all = new ArrayList<>();
        List<String> lines =
                text.replace("\uFEFF", "").replace('\u00A0', ' ').lines().toList();
        for (int at = 0; at < lines.size(); at++) {
            int line = at + 1;
            String first = lines.get(at).strip();
            if (first.isEmpty() || first.startsWith("#") || first.startsWith("!")) {
                continue;
            }
            StringBuilder entry = new StringBuilder(first);
            while (entry.charAt(entry.length() - 1) == '\\' && at + 1 < lines.size()) {
                entry.append('\n').append(lines.get(++at).strip());
            }
            if (entry.indexOf("\uFFFD") >= 0 || entry.indexOf("\0") >= 0) {
                throw new SettingsException(file, line, "this is not UTF-8; save the file as UTF-8");
            }
            // Properties would drop it silently, and a Windows path would then match nothing.
            if (STRAY_BACKSLASH.matcher(entry).find()) {
                throw new SettingsException(file, line, "a backslash is an escape here; write paths with /");
            }
            load(entry.toString().replaceAll("\\s+#.*", ""))
                    .forEach((key, value) -> all.add(
                            new Property(key.toString(), value.toString().strip(), line)));
        }
        return all;
    }

    private static Properties load(String entry) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(entry));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties;
    }

    List<String> items() {
        return Pattern.compile("[,\\s，、]+")
                .splitAsStream(Normalizer.normalize(value, Normalizer.Form.NFC))
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
