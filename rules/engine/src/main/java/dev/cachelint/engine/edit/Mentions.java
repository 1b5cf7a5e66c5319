package dev.cachelint.engine.edit;

import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Lexer;
import java.util.regex.Pattern;

/** Whether a file's text uses a name. */
final class Mentions {

    private Mentions() {}

    /** With no qualifier, and outside comments and strings. */
    static boolean inCode(SourceFile file, String name) {
        String text = file.vocabulary().mentions(name) ? file.text() : "";
        String previous = "";
        for (int at = Lexer.afterBlanks(text, 0);
                at < text.length();
                at = Lexer.afterBlanks(text, at + previous.length())) {
            String token = text.substring(at, Lexer.afterToken(text, at));
            if (token.equals(name) && !previous.equals(".")) {
                return true;
            }
            previous = token;
        }
        return false;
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
