package dev.cachelint.engine.policy.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The little of a POM that ties a reactor together. */
record Pom(Path folder, String artifactId, String parentId, List<Path> modules) {
    static final String FILE_NAME = "pom.xml";

    static Pom in(Path folder) {
        Element project;
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            project = builder.parse(folder.resolve(FILE_NAME).toFile()).getDocumentElement();
        } catch (IOException | SAXException | ParserConfigurationException e) {
            // Maven could not build with it either, so it ties nothing together.
            return new Pom(folder, "", "", List.of());
        }
        List<Path> modules = new ArrayList<>();
        NodeList listed = project.getElementsByTagName("module");
        for (int i = 0; i < listed.getLength(); i++) {
            modules.add(folder.resolve(listed.item(i).getTextContent().strip()).normalize());
        }
        return new Pom(folder, text(project, "artifactId"), text(project, "parent", "artifactId"), modules);
    }

    private static String text(Node node, String... names) {
        Node found = node;
        for (String name : names) {
            found = found.getFirstChild();
            while (found != null && !found.getNodeName().equals(name)) {
                found = found.getNextSibling();
            }
            if (found == null) {
                return "";
            }
        }
        return found.getTextContent().strip();
    }

    /** Whether this is the other's parent, or lists it as a module. */
    boolean owns(Pom other) {
        return (!artifactId.isEmpty() && artifactId.equals(other.parentId))
                || modules.contains(other.folder)
                || modules.contains(other.folder.resolve(FILE_NAME));
    }
}
