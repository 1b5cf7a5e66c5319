package dev.cachelint.scanner.syntax;

import com.github.javaparser.GeneratedJavaParserConstants;
import com.github.javaparser.GeneratedJavaParserTokenManager;
import com.github.javaparser.Providers;
import com.github.javaparser.SimpleCharStream;
import com.github.javaparser.Token;
import com.github.javaparser.TokenMgrException;
import java.util.ArrayList;
import java.util.List;

/** JavaParser's lexer alone, for the rare file that needs a look before or after parsing. */
final class Tokens {
    private Tokens() {}

    /** @param start an offset in the excerpt's text */
    record Lexeme(String text, int start) {
        boolean is(String other) {
            return text.equals(other);
        }
    }

    /** Up to the first lexical error, which the parser reports. */
    static List<Lexeme> of(Excerpt excerpt) {
        SimpleCharStream stream = new SimpleCharStream(Providers.provider(excerpt.text()));
        stream.setTabSize(1);
        GeneratedJavaParserTokenManager lexer = new GeneratedJavaParserTokenManager(stream);
        List<Lexeme> lexemes = new ArrayList<>();
        try {
            for (Token token = lexer.getNextToken();
                    token.kind != GeneratedJavaParserConstants.EOF;
                    token = lexer.getNextToken()) {
                lexemes.add(new Lexeme(token.image, excerpt.index(token.beginLine, token.beginColumn)));
            }
            return lexemes;
        } catch (TokenMgrException e) {
            return lexemes;
        }
    }
}
