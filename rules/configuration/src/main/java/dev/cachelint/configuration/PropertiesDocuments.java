package dev.cachelint.configuration;

import dev.cachelint.engine.syntax.Span;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a properties file. {@link Properties} keeps no positions, so it is given one entry at a time. */
final class PropertiesDocuments {
    /** A comment, or an entry with the lines that a backslash joins to it. */
    private static final Pattern LINE =
            Pattern.compile("[#!][^\\r\\n]*+|(?![\\s\\uFEFF])(?:[^\\\\\\r\\n]++|\\\\(?:\\r\\n|(?s:.))?)++");

    private static final Pattern SEPARATOR = Pattern.compile("[#!]---\\s*");

    private PropertiesDocuments() {}

    static List<List<Assignment>> in(String text) throws SyntaxError.Found {
        List<List<Assignment>> documents = new ArrayList<>(List.of(new ArrayList<>()));
        for (Matcher line = LINE.matcher(text); line.find(); ) {
            if (SEPARATOR.matcher(line.group()).matches()) {
                documents.add(new ArrayList<>());
            }
            Properties entry = new Properties();
            try {
                entry.load(new StringReader(line.group()));
            } catch (IOException | IllegalArgumentException e) {
                throw new SyntaxError.Found(line.start(), "has a malformed \\u escape");
            }
            int length = line.group()
                    .lines()
                    .findFirst()
                    .orElseThrow()
                    .stripTrailing()
                    .length();
            for (String key : entry.stringPropertyNames()) {
                documents
                        .get(documents.size() - 1)
                        .add(new Assignment(
                                PropertyName.of(key),
                                entry.getProperty(key).strip(),
                                new Span(line.start(), line.start() + length)));
            }
        }
        return documents;
    }
}
