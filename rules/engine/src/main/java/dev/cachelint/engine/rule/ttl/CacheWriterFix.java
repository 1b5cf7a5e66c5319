package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Spreads {@code entryTtl} where Spring has no TTL function yet, by wrapping the writer of the cache manager. */
record CacheWriterFix(FixContext context, Operation site, Dialect dialect) {
    private static final String MARK = "\0";

    /** An argument that says how a manager reaches Redis, and what must stand in its place. */
    private record Writer(Method method, Span replaced, Expr argument, String phrase) {}

    Optional<Fix> fix() {
        SourceFile file = site.method().file();
        String wrapper = dialect.text("writer-wrapper").orElse("");
        if (wrapper.isEmpty() || file.vocabulary().mentions(wrapper)) {
            return Optional.empty();
        }
        List<Writer> all =
                context.program().codeIn(file).stream().flatMap(this::writersIn).toList();
        List<Writer> near = all.size() > 1
                ? all.stream().filter(each -> each.method.equals(site.method())).toList()
                : all;
        Rewrite rewrite = context.rewrite(site.method());
        SpringCaches known = new SpringCaches(context, dialect);
        List<String> names = known.namesWithoutDeadline().toList();
        List<String> literals = names.stream()
                .filter(name -> name.matches("[\\w:#.-]+"))
                .map(name -> '"' + name + '"')
                .toList();
        // By name, no cache is touched that cannot be seen here.
        boolean proven = known.areAllProven()
                && literals.size() == names.size()
                && names.stream().noneMatch(name -> name.contains("#"));
        if (known.hasDeadline() && literals.isEmpty()) {
            return Optional.empty();
        }
        String caches = proven || known.hasDeadline() ? String.join(", ", literals) : everyCache(rewrite);
        Map<String, Supplier<String>> parts = Map.of("0", () -> MARK, "caches", () -> caches);
        rewrite.reviewUnless(
                proven,
                "it spreads the TTL of the caches of a whole manager, and a deadline must keep its exact length");
        if (near.size() == 1) {
            Writer writer = near.get(0);
            String[] around = rewrite.spell(writer.phrase, parts).split(MARK, -1);
            rewrite.surround(writer.replaced, around[0], writer.argument.span(), around[1]);
        } else if (all.isEmpty() && isLeftToSpringBoot() && !rewrite.lacks("spring-expire-duration")) {
            // Spring Boot has no customizer before 2.3, and 4 keeps it in another package.
            rewrite.review("the new bean needs Spring Boot 2.3 to 3, and a cache manager that Boot builds");
            Span method = site.method().declaration().span();
            String lineBreak = rewrite.lineBreak(method.start());
            String bean = rewrite.spell(dialect.text("writer-bean").orElseThrow(), parts)
                    .replace(" | ", lineBreak)
                    .replace("> >", rewrite.indentation());
            rewrite.insert(method.end(), lineBreak.replaceAll("[ \t]", "") + lineBreak + bean);
        } else {
            return Optional.empty();
        }
        return rewrite.as("Draw the TTL for each entry, in the cache writer");
    }

    private String everyCache(Rewrite rewrite) {
        Outline outline = context.outline(site.method());
        String ttl = outline.freshName("configuredTtl");
        return "(" + outline.freshName("cacheName") + ", " + ttl + ") -> " + rewrite.runtime("Ttl") + ".atMost(" + ttl
                + ")";
    }

    private Stream<Writer> writersIn(Method method) {
        Outline outline = context.outline(method);
        List<String> managers = dialect.words("manager");
        Stream<Writer> created = outline.trace().creations().stream()
                .filter(made ->
                        made.arguments().size() > 1 && isWriter(made.arguments().get(0)))
                .filter(made -> context.program().lineage(made.type()).stream()
                        .anyMatch(type -> managers.stream().anyMatch(type.simpleName()::endsWith)))
                .map(made -> ((Expr.New) made.place().expr()).arguments().get(0))
                .map(writer -> new Writer(
                        method, writer.span(), writer, dialect.text("writer").orElseThrow()));
        Stream<Writer> built = outline.trace().calls().stream()
                .filter(call -> call.arguments().size() == 1
                        && call.place().expr() instanceof Expr.Call written
                        && Trees.within(written.target(), Expr.class).stream()
                                .map(Outline::nameOf)
                                .anyMatch(managers::contains))
                .flatMap(call ->
                        dialect.text((isWriter(call.argument(0)) ? "writer:" : "factory:") + call.name()).stream()
                                .map(phrase -> new Writer(
                                        method,
                                        call.place().location().span(),
                                        ((Expr.Call) call.place().expr())
                                                .arguments()
                                                .get(0),
                                        phrase)));
        return Stream.concat(created, built);
    }

    private boolean isWriter(Value value) {
        String writer = dialect.text("writer-class").orElseThrow();
        return context.resolver().typeOf(value).simpleName().equals(writer)
                || (Values.bare(value) instanceof Value.Call made
                        && context.resolver().receiverType(made).simpleName().equals(writer));
    }

    /** The configuration is a bean, and nothing in the project builds or customises a manager. */
    private boolean isLeftToSpringBoot() {
        return TypeGroup.BEAN_FACTORY.isOn(site.method().declaration().modifiers())
                && Values.uses(context.resolver().trace(site.method()).result(), site.place())
                && dialect.words("manager").stream()
                        .allMatch(
                                name -> context.program().filesMentioning(name).isEmpty());
    }
}
