package dev.cachelint.scanner.syntax;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.Problem;
import com.github.javaparser.Token;
import com.github.javaparser.ast.CompilationUnit;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses Java 8 to 25 and lowers it at once, so that JavaParser's tree and tokens can be dropped. */
final class Parser {
    private static final Pattern LEXICAL_ERROR = Pattern.compile("at line (\\d+), column (\\d+)");

    private Parser() {}

    /** The name is that of a compact source file's class. Throws {@link Unparsable}. */
    static Unit parse(String text, String name) {
        Excerpt excerpt = Excerpt.of(text);
        NestingLimits.check(excerpt);
        try {
            return parse(excerpt, name);
        } catch (StackOverflowError e) {
            throw new Unparsable(0, "cannot be parsed: an expression or statement is nested too deeply");
        } catch (Unparsable e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            throw new Unparsable(0, "cannot be parsed: " + e);
        }
    }

    private static Unit parse(Excerpt excerpt, String name) {
        ParseResult<CompilationUnit> result = tree(excerpt);
        Excerpt parsed = excerpt;
        Map<Integer, TypeDecl> enumsByEnd = new HashMap<>();
        List<Span> enums = result.isSuccessful() ? List.of() : NestedEnums.in(excerpt);
        if (!enums.isEmpty()) {
            parsed = NestedEnums.withPlaceholders(excerpt, enums);
            result = tree(parsed);
        }
        if (!result.isSuccessful()) {
            throw failure(result.getProblem(0), parsed);
        }
        for (Span span : enums) {
            TypeDecl type = parse(excerpt.slice(span), name).types().get(0);
            enumsByEnd.put(type.span().end(), type);
        }
        return new Declarations(parsed, enumsByEnd).unit(result.getResult().orElseThrow(), name);
    }

    private static ParseResult<CompilationUnit> tree(Excerpt excerpt) {
        ParserConfiguration configuration = new ParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_26);
        // Validators would refuse old or new code, and nothing here needs comments.
        configuration.getProcessors().clear();
        return new JavaParser(configuration).parse(excerpt.text());
    }

    private static Unparsable failure(Problem problem, Excerpt excerpt) {
        if (problem.getCause().orElse(null) instanceof ParseException e
                && e.currentToken != null
                && e.currentToken.next != null) {
            Token found = e.currentToken.next;
            return new Unparsable(
                    excerpt.inFile(excerpt.index(found.beginLine, found.beginColumn)),
                    "cannot be parsed: unexpected " + (found.image.isEmpty() ? "end of file" : quote(found.image)));
        }
        Matcher lexical = LEXICAL_ERROR.matcher(problem.getMessage());
        if (lexical.find()) {
            int index = excerpt.index(Integer.parseInt(lexical.group(1)), Integer.parseInt(lexical.group(2)));
            return new Unparsable(
                    excerpt.inFile(index), "cannot be parsed: a stray character, or an unclosed literal or comment");
        }
        int offset = problem.getLocation()
                .filter(range -> range.getBegin().hasRange())
                .map(range -> excerpt.span(range.getBegin()).start())
                .orElse(0);
        return new Unparsable(
                offset,
                "cannot be parsed: " + problem.getMessage().lines().findFirst().orElse(""));
    }

    private static String quote(String token) {
        return "'" + (token.length() > 40 ? token.substring(0, 40) + "..." : token) + "'";
    }
}
