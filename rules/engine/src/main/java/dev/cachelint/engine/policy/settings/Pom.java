package dev.cachelint.engine.policy.settings;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a POM, as it is written: nothing is inherited or interpolated. */
public record Pom(@Nullable Node element) {
    public static final String FILE_NAME = "pom.xml";

    /** The {@code project} element. It is empty if Maven could not read the file either. */
    public static Pom in(Path folder) {
        try {
            return parse(Files.readAllBytes(folder.resolve(FILE_NAME)));
        } catch (IOException e) {
            return new Pom(null);
        }
    }

    public static Pom parse(byte[] file) {
        try {
            DocumentBuilder builder =
                    DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
            builder.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
            builder.setErrorHandler(new DefaultHandler());
            return new Pom(builder.parse(new ByteArrayInputStream(file)).getDocumentElement());
        } catch (IOException | SAXException | ParserConfigurationException e) {
            return new Pom(null);
        }
    }

    /** The elements at a path such as {@code dependencies/dependency}. */
    public Stream<Pom> all(String path) {
        String[] steps = path.split("/", 2);
        Stream<Pom> found = Stream.iterate(
                        element == null ? null : element.getFirstChild(), Objects::nonNull, Node::getNextSibling)
                .filter(child -> child.getNodeName().equals(steps[0]))
                .map(Pom::new);
        return steps.length == 1 ? found : found.flatMap(child -> child.all(steps[1]));
    }

    public Stream<String> texts(String path) {
        return all(path)
                .map(found ->
                        Objects.requireNonNull(found.element).getTextContent().strip());
    }

    public String text(String path) {
        return texts(path).findFirst().orElse("");
    }
}
