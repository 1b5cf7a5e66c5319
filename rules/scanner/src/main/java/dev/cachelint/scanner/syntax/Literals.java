package dev.cachelint.scanner.syntax;

import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LiteralExpr;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values of literals, read from their tokens as the compiler reads them. */
final class Literals {
    private Literals() {}

    static @Nullable Object value(LiteralExpr literal) {
        if (literal instanceof BooleanLiteralExpr flag) {
            return flag.getValue();
        }
        if (literal.isNullLiteralExpr()) {
            return null;
        }
        String token = token(literal);
        if (literal.isTextBlockLiteralExpr()) {
            String content = token.substring(0, token.length() - 3).replaceFirst("^[^\\r\\n]*(\\r\\n?|\\n)", "");
            return content.stripIndent().translateEscapes();
        }
        if (literal.isStringLiteralExpr() || literal.isCharLiteralExpr()) {
            String content = token.substring(1, token.length() - 1).translateEscapes();
            return literal.isCharLiteralExpr() ? (Object) content.charAt(0) : content;
        }
        if (literal.isDoubleLiteralExpr()) {
            return Double.parseDouble(token.replace("_", ""));
        }
        return integer(literal, false);
    }

    static boolean isDecimalInteger(Expression expression) {
        return (expression.isIntegerLiteralExpr() || expression.isLongLiteralExpr()) && radix(digits(expression)) == 10;
    }

    static Object integer(Expression literal, boolean negated) {
        String digits = digits(literal);
        int radix = radix(digits);
        BigInteger size = new BigInteger(radix == 16 || radix == 2 ? digits.substring(2) : digits, radix);
        BigInteger value = negated ? size.negate() : size;
        if (literal.isLongLiteralExpr()) {
            return value.longValue();
        }
        return value.intValue();
    }

    private static String digits(Expression literal) {
        return token(literal).toLowerCase(Locale.ROOT).replace("_", "").replace("l", "");
    }

    private static int radix(String digits) {
        if (digits.length() == 1 || digits.charAt(0) != '0') {
            return 10;
        }
        return switch (digits.charAt(1)) {
            case 'x' -> 16;
            case 'b' -> 2;
            default -> 8;
        };
    }

    private static String token(Expression literal) {
        return literal.getTokenRange().orElseThrow().getBegin().getText();
    }
}
