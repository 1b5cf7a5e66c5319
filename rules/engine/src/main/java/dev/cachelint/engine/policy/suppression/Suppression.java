package dev.cachelint.engine.policy.suppression;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.syntax.Span;

/**
 * One rule's name in an annotation or a comment.
 *
 * @param rule as written: a comment's may be misspelt or empty
 * @param span where it is written
 * @param reach the code that it excuses
 */
public record Suppression(String rule, Span span, Span reach) {
    /** For a finding in the same file. */
    public boolean covers(Finding finding) {
        Span found = finding.location().span();
        return rule.equals(finding.rule().id()) && (reaches(found.start()) || reaches(found.end() - 1));
    }

    private boolean reaches(int offset) {
        return reach.start() <= offset && offset < reach.end();
    }
}
