@Deprecated
package a.b /* c */ . c;

import static java.util.Map.*;
import static java.lang.Math.max;
import java.util.* ;
import lombok.val;

/** Syntax only: it need not compile. 键 😀 */
@SuppressWarnings({"a", "b"}) @a.Tagged(one = 1, two = @Inner("x"), three = {}) @Empty()
public sealed abstract class Everything<T extends Number & Comparable<T>> extends Base<T> implements A, b.B<? extends T>
        permits One {
    ;
    static final int A = 1, B[] = {1, 2,}, C;
    private final Map.Entry<String, ? super List<?>>[] entries[] = null;
    Outer<String>.Inner<int[]> inner;
    java.util.@Nullable List<@Nullable String> annotated;
    String @Nullable [] array;
    int 键, \u0061b, 𝒜;
    Object[] literals = {
        0, -0, -0L, - 1, -1, +1, -(1), -0x10, 0xFFFFFFFF, 017, -017, 0b11, 1_000L, -2147483648, -9223372036854775808L,
        1.5, -1.5, 1e3, 0.1f, 3.14159265358979f, 1_0f, 0x1p3, 2d, 'a', '\n', '\u0041', true, null, "", "a\tb\"\\",
        "a" + "b" + 1 + "c" + "d", """
            text \
              block\s
            """
    };

    static /* { */ { A++; }
    { --A; }

    Everything() { this(1); }
    <U> Everything(U u) { <U>super(u); }
    Everything(Outer outer, int... rest) throws E { outer.super(); }
    <U> U generic(Everything<T> this, final @A U u, String[] names, List<U>... more) { return u; }
    public <U> @Nullable U after() { return null; }
    abstract int old()[];
    native void none();

    void expressions() {
        a = b += c -= d *= e /= f %= g <<= h >>= i >>>= j &= k |= l ^= m;
        x = a + b - c * d / e % f << g >> h >>> i & j | k ^ l;
        x = a < b || a <= b && a > b || a >= b == !c != ~d;
        x = (a ? b : (c)) + i++ + --j + -k;
        x = (long) a + (List<String> & Serializable) b + (int[]) c;
        x = int.class + String[].class + Map.Entry.class + void.class;
        x = Everything.this.a + this.b + super.c + Everything.super.toString();
        a.<String>b(1).c /* d */ (2)
            .
            e();
        \u0061b.\u0061b().键();
        x = new int[3][] + new int[][] {{1}, {}} + a[0][i] + new String[0].length;
        x = new ArrayList<>() + new a.B<String>(1) { int f; { f = 1; } void m() {} } + outer.new Inner();
        f(() -> {}, a -> a, (a, b) -> (a), (int a, final String... b) -> { return; }, (var a, final var b) -> a);
        f(String::length, a.b::c, this::m, super::m, List<String>::size, a.List<A>::new, int[]::new, f()::<A>m);
        x = a instanceof String && a instanceof List<?> list && !(a instanceof int[] numbers);
        x = switch (a) { case 1, 2 -> 3; case 4 -> { yield 5; } case 6 -> throw e; default -> (7); };
        x = switch (a) { case A: case B: int y = 1, z; yield y; default: yield f(); };
    }

    void statements() throws Exception {
        ;
        assert a : b;
        int a, b = 1, c[] = {};
        int d;
        final var e = 1;
        var f = 2;
        val g = 3;
        lombok.val h = 4;
        @Cleanup final InputStream in = open();
        if (a) b(); else if ((c)) { } else ;
        while (a) continue;
        do { break; } while (b);
        for (;;) {}
        for (int i = 0, j; i < 1; i++, j--) f();
        for (var i = 0; ; ) f();
        for (i = 0, j = 1; ; ) f();
        for (final String s : all) {}
        for (var s : all) {}
        outer: for (int[] s : all) { continue outer; }
        block: { break block; }
        switch (a) { case 1: case 2: f(); break; default: int x; }
        switch (a) { case 1 -> f(); case 2 -> {} default -> throw new E(); }
        switch (a) {}
        try (A a = f(); final B b = g(); var c = h(); @N D d = i(); e; this . f /* g */ ; ) {} finally {}
        try (a.b) {} catch (final A | b.B e) {} catch (C e) {} finally { f(); }
        synchronized (this) { throw e; }
        final class Local {}
        record Pair(int a) {}
        interface Face {}
        enum Colour { RED }
    }

    enum Mode implements A {
        PLAIN, CALLED(), WITH(1, "a"), @Deprecated BODY { void m() {} }, /** Doc. */ BOTH(2) {}, ;
        static final Mode FIRST = PLAIN;
        private Mode(Object... all) {}
    }

    enum Bare { A, B }

    private static record Point<T>(@Min(0) int x, List<T> y, String... rest) implements A {
        static int count;
        Point { count++; }
        Point(int x) { this(x, null); }
    }

    interface Face extends A, B { int N = 1; void m(); default void d() {} private static void s() {} }

    @interface Tag { String value() default "a" + "b"; int[] all() default {1}; Inner in() default @Inner; long n(); }

    non-sealed class One extends Everything<Long> {}
};

class Second {}
