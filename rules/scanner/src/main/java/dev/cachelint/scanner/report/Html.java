package dev.cachelint.scanner.report;

import org.owasp.encoder.Encode;

/** Builds a page. Markup is fixed text; every value is escaped on its way in. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    /** Each {@code ?} in the markup stands for the next value. */
    Html add(String markup, Object... values) {
        int from = 0;
        for (Object value : values) {
            int hole = markup.indexOf('?', from);
            page.append(markup, from, hole).append(Encode.forHtml(value.toString()));
            from = hole + 1;
        }
        page.append(markup, from, markup.length());
        return this;
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
