package dev.cachelint.configuration;

import dev.cachelint.engine.syntax.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Flattens YAML into properties, as Spring does. It is the only class that loads SnakeYAML, and builds no objects. */
final class YamlDocuments {
    /** No YAML value may start with {@code @}, but Maven replaces {@code @name@} before Spring reads it. */
    private static final char MASKED_AT = '\uE000';

    /** SnakeYAML counts code points, and spans count chars. */
    private static final Pattern TWO_CHARS = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");

    /** Aliases can make a small file stand for an endless one. */
    private static final int MOST_NODES = 200_000;

    private static final int DEEPEST = 100;

    private final List<List<Assignment>> documents = new ArrayList<>();
    private int nodes;

    private YamlDocuments() {}

    static List<List<Assignment>> in(String text) throws SyntaxError.Found {
        String masked = TWO_CHARS.matcher(text.replace('@', MASKED_AT)).replaceAll("\uFFFD\uFFFD");
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setTagInspector(tag -> true);
        Composer composer = new Composer(new ParserImpl(new StreamReader(masked), options), new Resolver(), options);
        YamlDocuments flat = new YamlDocuments();
        try {
            while (composer.checkNode()) {
                flat.documents.add(new ArrayList<>());
                Node root = composer.getNode();
                flat.add(PropertyName.ROOT, root, root, 0);
            }
        } catch (YAMLException e) {
            int offset = e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                    ? marked.getProblemMark().getIndex()
                    : 0;
            throw new SyntaxError.Found(offset, "is not valid YAML");
        }
        return flat.documents;
    }

    private void add(PropertyName name, Node key, Node value, int depth) throws SyntaxError.Found {
        count(key, depth);
        if (value instanceof MappingNode mapping) {
            Map<String, NodeTuple> entries = new LinkedHashMap<>();
            merge(mapping, entries, depth);
            for (Map.Entry<String, NodeTuple> entry : entries.entrySet()) {
                add(
                        name.and(entry.getKey()),
                        entry.getValue().getKeyNode(),
                        entry.getValue().getValueNode(),
                        depth + 1);
            }
        } else if (value instanceof SequenceNode sequence) {
            for (int i = 0; i < sequence.getValue().size(); i++) {
                add(name.and("[" + i + "]"), key, sequence.getValue().get(i), depth + 1);
            }
        } else if (value instanceof ScalarNode scalar) {
            documents.get(documents.size() - 1).add(new Assignment(name, valueOf(scalar), span(key, scalar)));
        }
    }

    /** SnakeYAML's own merging of {@code <<} never ends on a mapping that merges itself. */
    private void merge(Node from, Map<String, NodeTuple> entries, int depth) throws SyntaxError.Found {
        count(from, depth);
        List<Node> merged = new ArrayList<>(from instanceof SequenceNode several ? several.getValue() : List.of());
        Map<String, NodeTuple> own = new LinkedHashMap<>();
        for (NodeTuple entry : from instanceof MappingNode mapping ? mapping.getValue() : List.<NodeTuple>of()) {
            if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
                merged.add(entry.getValueNode());
            } else if (entry.getKeyNode() instanceof ScalarNode key) {
                own.put(textOf(key), entry);
            }
        }
        own.forEach(entries::putIfAbsent);
        for (Node next : merged) {
            merge(next, entries, depth + 1);
        }
    }

    private void count(Node node, int depth) throws SyntaxError.Found {
        if (++nodes > MOST_NODES || depth > DEEPEST) {
            throw new SyntaxError.Found(node.getStartMark().getIndex(), "has aliases that expand too far");
        }
    }

    private static String textOf(ScalarNode scalar) {
        return scalar.getValue().replace(MASKED_AT, '@').strip();
    }

    private static String valueOf(ScalarNode scalar) {
        if (scalar.getTag().equals(Tag.NULL)) {
            return "";
        }
        return scalar.getTag().equals(Tag.INT) ? textOf(scalar).replace("_", "") : textOf(scalar);
    }

    /** The value of an alias lies before its key. */
    private static Span span(Node key, Node value) {
        boolean follows = value.getEndMark().getLine() == key.getStartMark().getLine()
                && value.getStartMark().getIndex() >= key.getEndMark().getIndex();
        return new Span(
                key.getStartMark().getIndex(),
                (follows ? value : key).getEndMark().getIndex());
    }
}
