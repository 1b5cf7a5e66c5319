package dev.cachelint.errorprone.symbols;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.JavaFileObject;

/**
 * What a class file refers to, which symbols do not tell.
 *
 * @param classes internal names
 * @param members the methods and fields that its code uses, as {@code java/lang/Math.random}
 */
record ConstantPool(List<String> classes, List<String> members) {
    private static final int HEADER_BYTES = 8;

    private record Pair(int first, int second) {}

    /** The tags are those of the JVM specification, section 4.4. */
    static ConstantPool of(JavaFileObject classFile) throws IOException {
        Map<Integer, String> texts = new HashMap<>();
        Map<Integer, Integer> classes = new HashMap<>();
        Map<Integer, Integer> names = new HashMap<>();
        List<Pair> references = new ArrayList<>();
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(classFile.openInputStream()))) {
            in.skipNBytes(HEADER_BYTES);
            int count = in.readUnsignedShort();
            for (int index = 1; index < count; ) {
                int tag = in.readUnsignedByte();
                switch (tag) {
                    case 1 -> texts.put(index, in.readUTF());
                    case 7 -> classes.put(index, in.readUnsignedShort());
                    case 9, 10, 11 -> references.add(new Pair(in.readUnsignedShort(), in.readUnsignedShort()));
                    case 12 -> names.put(index, in.readInt() >>> Short.SIZE);
                    case 8, 16, 19, 20 -> in.skipNBytes(2);
                    case 15 -> in.skipNBytes(3);
                    case 3, 4, 17, 18 -> in.skipNBytes(4);
                    case 5, 6 -> in.skipNBytes(8);
                    default -> throw new IOException("unknown constant " + tag + " in " + classFile.getName());
                }
                // A long or a double takes two slots.
                index += tag == 5 || tag == 6 ? 2 : 1;
            }
        }
        return new ConstantPool(
                classes.values().stream().map(texts::get).toList(),
                references.stream()
                        .map(pair -> texts.get(classes.get(pair.first)) + "." + texts.get(names.get(pair.second)))
                        .toList());
    }
}
