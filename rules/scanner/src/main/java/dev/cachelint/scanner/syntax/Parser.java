package dev.cachelint.scanner.syntax;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParseStart;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.Problem;
import com.github.javaparser.Providers;
import com.github.javaparser.Token;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.BlockStmt;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses Java 8 to 25 and lowers it at once, so that JavaParser's tree and tokens can be dropped. */
final class Parser {
    private static final Pattern LEXICAL_ERROR = Pattern.compile("at line (\\d+), column (\\d+)");

    /** Making a parser costs more than a short method does. */
    private static final ThreadLocal<JavaParser> OWN = new ThreadLocal<>();

    private Parser() {}

    /** A whole file. The name is that of a compact source file's class. All methods throw {@link Unparsable}. */
    static Unit parse(String text, String name) {
        Excerpt excerpt = Excerpt.of(text);
        NestingLimits.check(excerpt);
        return unit(excerpt, name, body -> body);
    }

    /** The function gives what the model holds in the place of each body. */
    static Unit unit(Excerpt excerpt, String name, UnaryOperator<Body> bodies) {
        return guarded(() -> withNestedEnums(excerpt, name, bodies));
    }

    static Stmt.Block block(Excerpt excerpt) {
        return guarded(() -> {
            ParseResult<BlockStmt> result = tree(ParseStart.BLOCK, excerpt);
            if (!result.isSuccessful()) {
                throw failure(result.getProblem(0), excerpt);
            }
            return new Declarations(excerpt, Map.of(), body -> body)
                    .statements()
                    .block(result.getResult().orElseThrow());
        });
    }

    private static <T> T guarded(Supplier<T> parsing) {
        return DeepStack.call(() -> {
            try {
                return parsing.get();
            } catch (StackOverflowError e) {
                throw new Unparsable(0, "cannot be parsed: an expression or statement is nested too deeply");
            } catch (Unparsable e) {
                throw e;
            } catch (RuntimeException | AssertionError e) {
                throw new Unparsable(0, "cannot be parsed: " + e);
            }
        });
    }

    private static Unit withNestedEnums(Excerpt excerpt, String name, UnaryOperator<Body> bodies) {
        ParseResult<CompilationUnit> result = tree(ParseStart.COMPILATION_UNIT, excerpt);
        Excerpt parsed = excerpt;
        Map<Integer, TypeDecl> enumsByEnd = new HashMap<>();
        List<Span> enums = result.isSuccessful() ? List.of() : NestedEnums.in(excerpt);
        if (!enums.isEmpty()) {
            parsed = NestedEnums.withPlaceholders(excerpt, enums);
            result = tree(ParseStart.COMPILATION_UNIT, parsed);
        }
        if (!result.isSuccessful()) {
            throw failure(result.getProblem(0), parsed);
        }
        for (Span span : enums) {
            TypeDecl type =
                    withNestedEnums(excerpt.slice(span), name, bodies).types().get(0);
            enumsByEnd.put(type.span().end(), type);
        }
        return new Declarations(parsed, enumsByEnd, bodies)
                .unit(result.getResult().orElseThrow(), name);
    }

    private static <N extends Node> ParseResult<N> tree(ParseStart<N> start, Excerpt excerpt) {
        JavaParser parser = OWN.get();
        if (parser == null) {
            ParserConfiguration configuration = new ParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_26);
            // Validators would refuse old or new code, and nothing here needs comments.
            configuration.getProcessors().clear();
            parser = new JavaParser(configuration);
        }
        // One that fails may stop in any state, so it is not used again.
        OWN.remove();
        ParseResult<N> result = parser.parse(start, Providers.provider(excerpt.text()));
        if (result.isSuccessful()) {
            OWN.set(parser);
        }
        return result;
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
