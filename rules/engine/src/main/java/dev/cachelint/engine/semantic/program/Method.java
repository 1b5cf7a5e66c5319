package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A body of code and the class it stands in. Compared by identity. */
public final class Method {
    private final SourceType owner;
    private final MethodDecl declaration;
    private final boolean written;
    private @Nullable Vocabulary words;

    Method(SourceType owner, MethodDecl declaration, boolean written) {
        this.owner = owner;
        this.declaration = declaration;
        this.written = written;
    }

    /** An expression outside any method, as a method that returns it. */
    public static Method evaluating(SourceType owner, String name, TypeRef type, Expr value) {
        Span span = value.span();
        Body body = new Body(span, () -> new Stmt.Block(List.of(new Stmt.Return(value, span)), span));
        return new Method(owner, new MethodDecl(name, Modifiers.NONE, type, List.of(), false, body, span), false);
    }

    public SourceType owner() {
        return owner;
    }

    public MethodDecl declaration() {
        return declaration;
    }

    public SourceFile file() {
        return owner.file();
    }

    public String name() {
        return declaration.name();
    }

    public List<Variable> parameters() {
        return declaration.parameters();
    }

    public Type parameterType(int index) {
        return owner.resolve(
                parameters().get(Math.min(index, parameters().size() - 1)).type());
    }

    public Type returnType() {
        return owner.resolve(declaration.returnType());
    }

    public boolean hasBody() {
        return declaration.body() != null;
    }

    /** False only when the body surely does not use the word, which spares reading it. */
    public boolean mentions(String word) {
        Body body = declaration.body();
        Vocabulary inFile = file().vocabulary();
        if (body == null || !inFile.mentions(word)) {
            return false;
        }
        if (words == null) {
            words = inFile.within(body.span(), file().text());
        }
        return words.mentions(word);
    }

    /** False for an expression that is {@linkplain #evaluating taken as a method}. */
    public boolean isWritten() {
        return written;
    }

    public boolean isConstructor() {
        return name().equals(MethodDecl.CONSTRUCTOR);
    }

    /** Whether a call can name it; an initializer or constructor cannot be. */
    public boolean isCallable() {
        return written && !name().startsWith("<");
    }

    public boolean isPrivate() {
        return declaration.modifiers().isPrivate();
    }

    public boolean takes(int arguments) {
        return declaration.varargs()
                ? arguments >= parameters().size() - 1
                : arguments == parameters().size();
    }

    @Override
    public String toString() {
        return owner.simpleName() + "." + name();
    }

    /** Whether it has the other's parameters, where a type variable stands for any type. */
    public boolean overrides(Method declared) {
        return parameters().size() == declared.parameters().size()
                && IntStream.range(0, parameters().size()).allMatch(i -> {
                    String expected = declared.parameterType(i).simpleName();
                    return expected.replace("[]", "").length() <= 2
                            || expected.equals(parameterType(i).simpleName());
                });
    }
}
