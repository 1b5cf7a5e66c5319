package dev.cachelint.scanner.syntax;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file's text, or as much of it as can be trusted. */
record FileText(String text, @Nullable Defect defect) {
    private static final int MAX_MEGABYTES = 8;
    private static final int MAX_SIZE = MAX_MEGABYTES << 20;

    static FileText of(String text) {
        return text.length() > MAX_SIZE ? tooLarge() : new FileText(text, null);
    }

    static FileText read(Path file, Charset encoding) {
        byte[] bytes;
        try {
            if (Files.size(file) > MAX_SIZE) {
                return tooLarge();
            }
            bytes = Files.readAllBytes(file);
        } catch (IOException e) {
            return new FileText("", Defect.ofFile("cannot be read (" + e + ")"));
        }
        String text = new String(bytes, encoding);
        // UTF-16 decodes as valid UTF-8 with a zero between the letters, and would show no word at all.
        if (text.lastIndexOf('\0', 4) >= 0) {
            return new FileText("", Defect.ofFile(wrongEncoding(encoding)));
        }
        // A stray byte in a comment hides no code.
        if (text.indexOf('\uFFFD') >= 0 && BareCode.of(text).text().indexOf('\uFFFD') >= 0) {
            CharBuffer valid = CharBuffer.allocate(text.length());
            if (encoding.newDecoder()
                    .decode(ByteBuffer.wrap(bytes), valid, true)
                    .isError()) {
                return new FileText(text, Defect.at(text, valid.position(), wrongEncoding(encoding)));
            }
        }
        return new FileText(text, null);
    }

    private static FileText tooLarge() {
        return new FileText(
                "",
                Defect.ofFile("is over the limit of " + MAX_MEGABYTES
                        + " MB; list it under 'exclude' in cache-lint.properties"));
    }

    private static String wrongEncoding(Charset encoding) {
        return "is not " + encoding + " text; convert it, or set 'encoding' in cache-lint.properties (or --encoding)";
    }
}
