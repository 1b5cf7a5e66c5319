package dev.cachelint.scanner.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LazyBodiesTest {
    @TempDir
    Path folder;

    private JavaSource saved(String text) throws IOException {
        return JavaSource.read(Files.writeString(folder.resolve("A.java"), text), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFpackage a;\r\nimport a.b.C; /* */ import static a.B.*;\r\nclass A { int f() { return 1; } }",
                "import a.B; import c . D; import é.F; import g.H$I; import module java.base; import j.*; class A {}",
                "class A extends B { A() { super(1); } A(int a) { this(); } static { f(); } { g(); } }",
                "class A { void f() { enum E { X { void g() { h(); } } } i(); } void j() { k(); } }",
                "enum A { X(1) { int f() { return 1; } }, Y { }; int f() { return 2; } enum B { Z } }",
                "record A(int a) { A { f(); } record B<T>(T t) { void record(int record) { g(); } } }",
                "@interface A { String[] a() default {\"}\"}; char b() default '{'; class B { void f() { g(); } } }",
                "@B({1, 2}) class A { Object a = new B() { void f() { g(); } }; int[] b = {1}; void h() { i(); } }",
                "class A { void f() { g(\"}\", '}', \"\"\"\n  }\n  \"\"\"); /* } */ } void h() { // }\n i(); } }",
                "class A { void f() \\u007b g(\"\\\\u007d\"); \\u007d void h() { i(); } }",
                "class $A { <T extends B & C> T[] f() throws D, E { return null; } }",
                "int a = 1; void main() { f(); }",
                "module a { requires b; }"
            })
    void givesTheModelOfTheWholeFile(String text) throws IOException {
        JavaSource file = saved(text);

        assertThat(file.unit()).isEqualTo(JavaSource.of(file.path(), text).unit());
        assertThat(file.defect()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "class A {\n void f() { g(; }\n int }",
                "class A {\n void f() { g(); \n}",
                "class A {\n void f() { g()); }\n}",
                "class A {\n void f() { g(\"); }\n}",
                "import a..B;\nclass A {}"
            })
    void anErrorOutsideABodyOrInItsBracketsShowsAtOnce(String text) throws IOException {
        JavaSource file = saved(text);
        JavaSource whole = JavaSource.of(file.path(), text);

        assertThat(file.unit()).isSameAs(whole.unit()).isSameAs(Unit.EMPTY);
        assertThat(file.defect()).isPresent().isEqualTo(whole.defect());
    }

    @Test
    void anErrorInABodyShowsWhenThatIsRead() throws IOException {
        JavaSource file = saved("class A {\n void f() { g(); }\n void h() { int i = ; }\n}");
        List<MethodDecl> methods = file.unit().types().get(0).methods();

        assertThat(methods.get(0).body().block().statements()).hasSize(1);
        assertThat(file.defect()).isEmpty();
        assertThat(methods.get(1).body().block().statements()).isEmpty();
        assertThat(file.defect().orElseThrow().line()).isEqualTo(3);
        assertThat(file.unit()).isSameAs(Unit.EMPTY);
    }

    @Test
    void noFindingRestsOnABodyThatDoesNotParse() throws IOException {
        saved("""
                class A {
                    redis.clients.jedis.Jedis jedis;

                    void lock(long id) {
                        if (jedis.setnx("lock:order:" + id, "1") == 1) {
                            limit("lock:order:" + id);
                        }
                    }

                    private void limit(String key) {
                        jedis.expire(key, 30)
                    }
                }
                """);
        Report report = Project.open(folder).check(List.of(folder));

        assertThat(report.diagnostics()).isEmpty();
        assertThat(report.notices()).extracting(Notice::kind).containsExactly(Notice.Kind.UNREADABLE);
    }
}
