package dev.cachelint.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Base64;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Jobs and results as lines of ASCII. Each bears a mark, since a JVM and its agents print lines of their own. */
public final class Wire {
    private static final String MARK = "cache-lint:object:";

    private Wire() {}

    /** The worker's end. It returns when the build closes its end or dies. */
    public static void serve(BuildWorker worker, InputStream in, OutputStream out) throws IOException {
        BufferedReader lines = reader(in);
        for (BuildJob job = read(lines, BuildJob.class, line -> {});
                job != null;
                job = read(lines, BuildJob.class, line -> {})) {
            out.write(line(worker.run(job)));
            out.flush();
        }
    }

    static BufferedReader reader(InputStream in) {
        return new BufferedReader(new InputStreamReader(in, UTF_8));
    }

    static byte[] line(Serializable value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
            objects.writeObject(value);
        }
        return ("\n" + MARK + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "\n").getBytes(UTF_8);
    }

    /** The next object, or null at the end of the stream. */
    static <T> @Nullable T read(BufferedReader lines, Class<T> type, Consumer<String> otherLine) throws IOException {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith(MARK)) {
                return type.cast(decode(line.substring(MARK.length())));
            } else if (!line.isEmpty()) {
                otherLine.accept(line);
            }
        }
        return null;
    }

    private static Object decode(String text) throws IOException {
        try (ObjectInputStream objects = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
            return objects.readObject();
        } catch (ClassNotFoundException | IllegalArgumentException e) {
            throw new IOException(e);
        }
    }
}
