package dev.cachelint.engine.edit;

import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Comments;
import java.util.regex.Pattern;

/** Whether a file's text uses a name. */
final class Mentions {
    private static final String STRING = "\"(?:[^\"\\\\\\r\\n]++|\\\\.)*+\"";

    private Mentions() {}

    /** With no qualifier, and outside comments and strings. */
    static boolean inCode(SourceFile file, String name) {
        return file.vocabulary().mentions(name)
                && Pattern.compile(STRING + "|(?<![.\\p{javaJavaIdentifierPart}])(" + word(name) + ")")
                        .matcher(Comments.blanked(file.text()))
                        .results()
                        .anyMatch(match -> match.group(1) != null);
    }

    /** How often it stands as a word anywhere, since Javadoc needs imports too. */
    static long count(String text, String name) {
        return text.contains(name)
                ? Pattern.compile("(?<!\\p{javaJavaIdentifierPart})" + word(name))
                        .matcher(text)
                        .results()
                        .count()
                : 0;
    }

    private static String word(String name) {
        return Pattern.quote(name) + "(?!\\p{javaJavaIdentifierPart})";
    }
}
