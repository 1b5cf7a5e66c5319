package dev.cachelint.engine.fix;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.model.Expr;
import dev.cachelint.engine.rule.Facts;
import dev.cachelint.engine.rule.Fault;
import java.util.List;
import java.util.Optional;

/** The fix for each kind of fault, where a rewrite is right. */
public record Fixes(Facts facts) {
    public Optional<Fix> of(Fault fault) {
        if (fault instanceof Fault.RepeatedSeed repeated
                && repeated.seed().place().expr() instanceof Expr.New creation) {
            return Optional.of(new Fix(
                    "Drop the seed",
                    List.of("other code may rely on the repeated draws"),
                    List.of(new Fix.Edit(creation.arguments().get(0).span(), "")),
                    List.of(),
                    false));
        }
        return Optional.empty();
    }
}
