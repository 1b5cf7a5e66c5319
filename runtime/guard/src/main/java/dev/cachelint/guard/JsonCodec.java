package dev.cachelint.guard;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.cachelint.guard.value.CheckedJson;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * JSON through Jackson 2. The type is always the declared one: no class name is stored, or read from Redis. Every
 * field is written, whatever {@code JsonInclude} says, and a value that would lose one does not encode. JSON that lacks a
 * field of the type, or has a null or a fraction for a whole number, does not decode, and so is a miss.
 */
public final class JsonCodec<V> implements Codec<V> {
    private static final ObjectMapper DEFAULT = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final Codec<V> json;

    private JsonCodec(ObjectMapper mapper, JavaType type) {
        ObjectReader reader = mapper.readerFor(type)
                .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
        json = new CheckedJson<V>(
                includingAll(mapper).writerFor(type)::writeValueAsBytes,
                mapper.writerFor(type)::writeValueAsBytes,
                reader::readValue,
                bytes -> {
                    try (JsonParser parser = mapper.createParser(bytes)) {
                        return DEFAULT.readValue(parser, Object.class);
                    }
                });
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
        return json.encode(value);
    }

    @Override
    public @Nullable V decode(byte[] bytes) throws IOException {
        return json.decode(bytes);
    }

    @Override
    public @Nullable V decodeAgain(byte[] bytes) throws IOException {
        return json.decodeAgain(bytes);
    }

    private static ObjectMapper includingAll(ObjectMapper mapper) {
        var own = mapper.getSerializationConfig().getAnnotationIntrospector();
        try {
            return mapper.copy().setAnnotationIntrospector(AnnotationIntrospector.pair(new IncludeAll(), own));
        } catch (IllegalStateException subclassCannotBeCopied) {
            return mapper;
        }
    }

    private static final class IncludeAll extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public JsonInclude.Value findPropertyInclusion(Annotated annotated) {
            return JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, JsonInclude.Include.ALWAYS);
        }
    }
}
