package dev.cachelint.scanner;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Findings made by hand, so that what handles findings is tested apart from the rules. */
public final class Planted {
    private Planted() {}

    public static Location at(SourceFile file, String code) {
        int start = file.text().indexOf(code);
        return new Location(file, new Span(start, start + code.length()));
    }

    /** A FixedTtl at each call of {@code fault}. */
    public static List<Finding> in(SourceFile file) {
        return Pattern.compile("fault\\([^)]*\\)")
                .matcher(file.text())
                .results()
                .map(match -> new Finding(
                        RuleId.FIXED_TTL,
                        new Location(file, new Span(match.start(), match.end())),
                        "A.f",
                        "seen",
                        "remedy",
                        List.of(),
                        () -> Optional.empty()))
                .toList();
    }
}
