package dev.cachelint.scanner.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.engine.syntax.Variable;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoweringTest {
    private String text = "";

    private Unit unit(String source) {
        text = source;
        JavaSource file = JavaSource.of(Path.of("A.java"), source);
        Unit unit = file.unit();
        assertThat(file.defect()).isEmpty();
        return unit;
    }

    private List<Stmt> statements(String body) {
        return unit("class A { A() { " + body + " } }")
                .types()
                .get(0)
                .methods()
                .get(0)
                .body()
                .block()
                .statements();
    }

    private Expr expression(String written) {
        return unit("class A { Object o = " + written + "; }")
                .types()
                .get(0)
                .fields()
                .get(0)
                .initializer();
    }

    private Object value(String literal) {
        return ((Expr.Literal) expression(literal)).value();
    }

    @Test
    void literalsHaveTheCompilersValues() {
        assertThat(value("-2147483648")).isEqualTo(Integer.MIN_VALUE);
        assertThat(value("0xFFFF_FFFF")).isEqualTo(-1);
        assertThat(value("0b11L")).isEqualTo(3L);
        assertThat(value("017")).isEqualTo(15);
        assertThat(value("1_0.5f")).isEqualTo(10.5);
        assertThat(value("'\\''")).isEqualTo('\'');
        assertThat(value("null")).isNull();
        assertThat(value("\"a\\s\\101\\u00e9\\\\u0041\"")).isEqualTo("a Aé\\u0041");
        assertThat(value("\"\"\" \r\n    a\\\r\n    b\r\n     c\"\"\"")).isEqualTo("ab\n c");
        assertThat(expression("-0x1")).isInstanceOf(Expr.Unary.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void spansIndexTheTextAsWritten(String newline) {
        Unit unit = unit(
                "\uFEFFpackage a.b;\nimport static c.D.*;\n// \\u00e9 😀\nclass A {\n\tint x = \"😀\".len\\u0067t\\u0068(), y[];\n}\n"
                        .replace("\n", newline));
        List<Variable> fields = unit.types().get(0).fields();
        Expr.Call call = (Expr.Call) fields.get(0).initializer();

        assertThat(unit.imports())
                .containsExactly(
                        new Unit.Import("c.D", true, true, unit.imports().get(0).span()));
        assertThat(unit.imports().get(0).span().of(text)).isEqualTo("import static c.D.*;");
        assertThat(call.name()).isEqualTo("length");
        assertThat(call.nameSpan().of(text)).isEqualTo("len\\u0067t\\u0068");
        assertThat(fields.get(1).span().of(text)).startsWith("int x").endsWith(", y");
        assertThat(fields.get(1).type().name()).isEqualTo("int[]");
    }

    @Test
    void layoutPartsTokensAndStaysOutOfSpans() {
        Expr.Binary sum = (Expr.Binary) expression("a /* \" */ + // '\n +f( \"/* ( \" , '\"' ) /**/");

        assertThat(sum.left().span().of(text)).isEqualTo("a");
        assertThat(sum.right().span().of(text)).isEqualTo("+f( \"/* ( \" , '\"' )");
        assertThat(unit("").types()).isEmpty();
        assertThat(unit("// class A {}").types()).isEmpty();
    }

    @Test
    void typesAreAsWritten() {
        MethodDecl method = unit("interface A { Map.Entry<? extends K, ?> f(@B final List<int[]>... all); }")
                .types()
                .get(0)
                .methods()
                .get(0);

        assertThat(method.returnType())
                .isEqualTo(new TypeRef(
                        "Map.Entry", List.of(new TypeRef("K", List.of()), new TypeRef("Object", List.of()))));
        assertThat(method.varargs()).isTrue();
        assertThat(method.body()).isNull();
        assertThat(method.parameters().get(0).type().name()).isEqualTo("List[]");
        assertThat(method.parameters().get(0).span().of(text)).isEqualTo("@B final List<int[]>... all");
    }

    @Test
    void methodReferencesAndConstructorCalls() {
        Expr.Select target = (Expr.Select) ((Expr.MethodRef) expression("a.List<String>::new")).target();
        assertThat(target.span().of(text)).isEqualTo("a.List");

        Expr.Call call =
                (Expr.Call) ((Stmt.Evaluate) statements("outer.super(1) ;").get(0)).expression();
        assertThat(call.nameSpan().of(text)).isEqualTo("super");
        assertThat(call.span().of(text)).isEqualTo("outer.super(1)");
    }

    @Test
    void localEnumsKeepTheirPlaceAndTheNextStatement() {
        List<Stmt> statements = statements("""
                @Deprecated enum Size implements B {
                    S(1) {}, L(2);
                    enum Member { X }
                    void f() { enum Inner { Y } g("}"); }
                }
                after();""");
        TypeDecl size = ((Stmt.LocalType) statements.get(0)).type();

        assertThat(size.kind()).isEqualTo(TypeDecl.Kind.ENUM);
        assertThat(size.modifiers().has("Deprecated")).isTrue();
        assertThat(size.span().of(text)).startsWith("@Deprecated enum Size").endsWith("}\n}");
        assertThat(size.constants())
                .extracting(constant -> constant.span().of(text))
                .containsExactly("S(1) {}", "L(2)");
        assertThat(size.constants())
                .extracting(constant -> constant.body() != null)
                .containsExactly(true, false);
        assertThat(size.types()).extracting(TypeDecl::name).containsExactly("Member");
        assertThat(size.methods().get(0).body().block().statements())
                .extracting(s -> s.span().of(text))
                .containsExactly("enum Inner { Y }", "g(\"}\");");
        assertThat(statements.get(1).span().of(text)).isEqualTo("after();");
    }

    @Test
    void switchesAndPatterns() {
        Expr.Switch choice = (Expr.Switch) expression("""
                switch (o) {
                    case Pair(String a, Pair(var b, _)) when a.isEmpty() -> 1;
                    case null, default -> { yield 2; }
                }""");

        assertThat(choice.cases().get(0).bindings()).extracting(Variable::name).containsExactly("a", "b");
        assertThat(choice.cases().get(0).statements())
                .singleElement()
                .isInstanceOfSatisfying(
                        Stmt.Yield.class, s -> assertThat(s.span().of(text)).isEqualTo("1"));
        assertThat(choice.cases()).extracting(Stmt.Case::isDefault).containsExactly(false, true);
    }

    @Test
    void recordsAndAnnotationTypes() {
        List<TypeDecl> types = unit("record R(@A int a) { static int b; R {} } @interface B { int ttl() default 60; }")
                .types();

        assertThat(types.get(0).fields()).extracting(Variable::name).containsExactly("a", "b");
        assertThat(types.get(0).fields().get(0).modifiers().isPrivate()).isTrue();
        assertThat(types.get(0).methods().get(0).name()).isEqualTo(MethodDecl.CONSTRUCTOR);
        assertThat(types.get(1).methods().get(0).body().span().of(text)).isEqualTo("60");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "class A { int record, var, yield, sealed, permits, module, when, _; void f() { record = yield; var.g(); } }",
                "sealed interface A permits B, C {} non-sealed class B implements A {};",
                "import module java.base; class A extends B { A(int x) { if (x < 0) throw new E(); super(x); } }",
                "class A { void f() { try (var _ = g(); this.h) {} catch (E | F _) {} for (var _ : l) {} m((_, _) -> 1); } }",
                "class A { void f() { interface I {} record R() {} if (o instanceof R r) {} assert x : y; ; } }",
                "class A { void f(A this) { a: do { switch (x) { case 1, 2: continue a; default: break; } } while (y); } }",
                "class A { Object o = (Runnable & B) int[]::new, p = A.super.f(), q = a.new B<>() {}, r = int[].class; }",
                "int count = 1; void main() { IO.println(count); }",
                "class A {}\u001a"
            })
    void readsJava8To25(String source) {
        assertThat(unit(source).types()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            class A {~ void f() {~  int x = ;~ }~}          | 3 | cannot be parsed: unexpected
            class A {~ void f() {~}                        | 3 | end of file
            class A {~ String s = "open;~}                 | 2 | unclosed literal
            class A {~ /* open }                           | 2 | cannot be parsed
            class A {~ void f() {~ enum E { A B }~ }~}     | 3 | unexpected 'B'
            """)
    void syntaxErrorsHaveALine(String source, int line, String reason) {
        JavaSource file = JavaSource.of(Path.of("A.java"), source.replace('~', '\n'));

        assertThat(file.unit()).isSameAs(Unit.EMPTY);
        assertThat(file.defect().orElseThrow().line()).isEqualTo(line);
        assertThat(file.defect().orElseThrow().reason()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource({"f(() -> {, });", "new B<C>(g()) { void f() {, }};"})
    void callbacksHaveALimitOfTheirOwn(String open, String close) {
        assertThat(statements("if (new B().f()) {".repeat(40) + open.repeat(8) + close.repeat(8) + "}".repeat(40)))
                .hasSize(1);

        JavaSource file = JavaSource.of(Path.of("A.java"), "class A {{" + open.repeat(17) + close.repeat(17) + "}}");
        assertThat(file.unit()).isSameAs(Unit.EMPTY);
        assertThat(file.defect().orElseThrow().reason()).contains("nested more than 16 deep");
    }

    @Test
    void deepCodeIsReadUpToTheLimit() {
        assertThat(expression("(".repeat(490) + "1" + ")".repeat(490))).isInstanceOf(Expr.Parens.class);
        assertThat(expression("a" + " + a".repeat(20_000)).span().end()).isEqualTo(text.length() - 3);
        assertThat(value("\"" + "(".repeat(600) + "\"")).isEqualTo("(".repeat(600));

        JavaSource file = JavaSource.of(
                Path.of("A.java"), "class A { int a = " + "(".repeat(5000) + "1" + ")".repeat(5000) + "; }");
        assertThat(file.unit()).isSameAs(Unit.EMPTY);
        assertThat(file.defect().orElseThrow().reason()).contains("nested more than 500 deep");
    }
}
