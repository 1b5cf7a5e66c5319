package dev.cachelint.guard;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** JSON through Jackson 2. The type is always the declared one: no class name is stored, or read from Redis. */
public final class JsonCodec<V> implements Codec<V> {
    private static final ObjectMapper DEFAULT = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final ObjectReader reader;
    private final ObjectWriter writer;

    private JsonCodec(ObjectMapper mapper, JavaType type) {
        reader = mapper.readerFor(type);
        writer = mapper.writerFor(type);
    }

    /** Returns a codec for a record or a bean. It knows {@code java.time}, and ignores unknown properties. */
    public static <V> Codec<V> of(Class<V> type) {
        return new JsonCodec<>(DEFAULT, DEFAULT.constructType(type));
    }

    /** Returns the same for a generic type, such as {@code new TypeReference<List<Product>>() {}}. */
    public static <V> Codec<V> of(TypeReference<V> type) {
        return of(type, DEFAULT);
    }

    /** Returns a codec with the modules and settings of your own mapper. */
    public static <V> Codec<V> of(TypeReference<V> type, ObjectMapper mapper) {
        return new JsonCodec<>(mapper, mapper.constructType(type));
    }

    @Override
    public byte[] encode(V value) throws IOException {
        return writer.writeValueAsBytes(value);
    }

    @Override
    public @Nullable V decode(byte[] bytes) throws IOException {
        return reader.readValue(bytes);
    }
}
