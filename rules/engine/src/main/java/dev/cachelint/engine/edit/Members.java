package dev.cachelint.engine.edit;

import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Variable;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds constants and helper methods to the outermost class, or finds those that an earlier fix added. Two fixes that
 * want the same member make the same edit, which a patch takes once.
 */
public final class Members {
    private final Rewrite rewrite;
    private final SourceType type;
    private final String text;

    Members(Rewrite rewrite, SourceType scope) {
        this.rewrite = rewrite;
        this.type = outermost(scope);
        this.text = scope.file().text();
    }

    private static SourceType outermost(SourceType type) {
        SourceType outer = type.outer();
        return outer == null ? type : outermost(outer);
    }

    /** An interface has no private members on Java 8, and a compact source file no braces. */
    public boolean canTakeMethod() {
        List<MethodDecl> methods = type.declaration().methods();
        int end = type.declaration().span().end();
        return !type.isInterface()
                && !methods.isEmpty()
                && text.charAt(end - 1) == '}'
                && methods.stream().allMatch(method -> method.span().end() < end);
    }

    /** False where the class or a superclass may run its code before a new constant is set. */
    public boolean canTakeConstant() {
        return canTakeMethod()
                && type.is(TypeDecl.Kind.CLASS)
                && type.lineage().stream()
                        .noneMatch(each -> each instanceof SourceType source && runsCodeAtStart(source));
    }

    private static boolean runsCodeAtStart(SourceType type) {
        return type.declaration().methods().stream()
                        .anyMatch(method -> method.name().equals(MethodDecl.INITIALIZER))
                || type.fields().stream()
                        .filter(Field::isStatic)
                        .flatMap(field -> Trees.within(field.variable(), Expr.class).stream())
                        .anyMatch(expr -> expr instanceof Expr.Call call
                                ? call.target() == null
                                        || Outline.nameOf(call.target()).equals(type.simpleName())
                                : expr instanceof Expr.New creation
                                        && type.resolve(creation.type()) instanceof SourceType);
    }

    /** The name of a constant with this value. It follows every static field, any of which it may read. */
    public String constant(String typeName, String wanted, String value) {
        List<Variable> fields = type.declaration().fields().stream()
                .filter(field -> field.modifiers().isStatic())
                .toList();
        for (Variable field : fields) {
            if (field.modifiers().isFinal()
                    && field.name().startsWith(wanted)
                    && field.initializer() != null
                    && isAlike(field.initializer().span().of(text), value)) {
                return field.name();
            }
        }
        String name = Words.numbered(wanted, this::isFree);
        int after = fields.isEmpty()
                ? openingBrace()
                : Lexer.afterBlanks(text, fields.get(fields.size() - 1).span().end());
        int at = Whitespace.endOfLine(text, after + 1);
        String newLine = Whitespace.newLineAt(text, at);
        boolean spaced = !fields.isEmpty() || Whitespace.isBlankLineAfter(text, at);
        rewrite.insert(
                at,
                newLine + indentation() + "private static final " + typeName + " " + name + " = " + value + ";"
                        + (spaced ? "" : newLine));
        return name;
    }

    /**
     * The name of a method at the end of the class.
     *
     * @param lines its comment and then its code, with {@code %s} for the name and a tab for each level
     * @param overloads the parameter types of the methods that may share its name
     */
    public String method(String wanted, List<String> lines, Set<String> overloads) {
        String code = String.join("", lines.subList(1, lines.size()));
        Predicate<String> exists = name -> type.methods(name).stream()
                .anyMatch(method -> isAlike(method.declaration().span().of(text), code.replace("%s", name)));
        String name = Words.numbered(wanted, each -> exists.test(each) || isFree(each) || isOverload(each, overloads));
        if (!exists.test(name)) {
            append(lines.stream().map(line -> line.replace("%s", name)));
        }
        return name;
    }

    private void append(Stream<String> lines) {
        int brace = type.declaration().span().end() - 1;
        int at = Lexer.lineStart(text, brace);
        String newLine = Whitespace.newLineAt(text, Math.max(0, at - 2));
        String member = lines.map(line -> ("\t" + line).replace("\t", indentation()) + newLine)
                .collect(Collectors.joining());
        boolean alone = text.substring(at, brace).isBlank();
        int lastCode = text.substring(0, at).stripTrailing().length();
        boolean spaced = alone && text.substring(lastCode, at).lines().count() > 1;
        rewrite.insert(alone ? at : brace, (spaced ? "" : newLine) + member);
    }

    private boolean isOverload(String name, Set<String> overloads) {
        List<Method> methods = type.methods(name);
        return !methods.isEmpty()
                && methods.stream()
                        .allMatch(method -> method.isPrivate()
                                && method.parameters().size() == 1
                                && overloads.contains(method.parameterType(0).simpleName()));
    }

    private boolean isFree(String name) {
        return !type.file().vocabulary().mentions(name)
                && type.lineage().stream()
                        .noneMatch(parent -> parent instanceof SourceType source
                                && source.methods(name).stream().anyMatch(method -> !method.isPrivate()));
    }

    /** A formatter may have run since. */
    private static boolean isAlike(String one, String other) {
        return one.replaceAll("\\s", "").equals(other.replaceAll("\\s", ""));
    }

    private int openingBrace() {
        int depth = 0;
        int at = type.declaration().span().start();
        for (; depth > 0 || text.charAt(at) != '{'; at = Lexer.afterBlanks(text, Lexer.afterToken(text, at))) {
            depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
        }
        return at;
    }

    /** One level, as the first method has it. */
    String indentation() {
        List<MethodDecl> methods = type.declaration().methods();
        String found = methods.isEmpty()
                ? ""
                : Whitespace.indentationAt(text, methods.get(0).span().start());
        return found.isEmpty() ? "    " : found;
    }
}
