package dev.cachelint.guard;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cachelint.guard.value.JsonShape;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** What {@link JsonCodec} is, through Jackson 3, which you bring. By default each reads what the other wrote. */
public final class Jackson3Codec<V> implements Codec<V> {
    private static final ObjectMapper DEFAULT = JsonMapper.builder()
            .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .build();

    private final ObjectReader reader;
    private final ObjectWriter writer;
    private final JsonShape<V> shape;

    private Jackson3Codec(ObjectMapper mapper, JavaType type) {
        reader = mapper.readerFor(type)
                .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
        writer = mapper.writerFor(type);
        MapperBuilder<?, ?> full = mapper.rebuild();
        full.annotationIntrospector(AnnotationIntrospector.pair(new IncludeAll(), full.annotationIntrospector()));
        shape = new JsonShape<>(writer::writeValueAsBytes, full.build().writerFor(type)::writeValueAsBytes, bytes -> {
            try (JsonParser parser = mapper.createParser(bytes)) {
                return DEFAULT.readValue(parser, Object.class);
            }
        });
    }

    /** Returns a codec for a record or a bean. */
    public static <V> Codec<V> of(Class<V> type) {
        return new Jackson3Codec<>(DEFAULT, DEFAULT.constructType(type));
    }

    /** Returns the same for a generic type. */
    public static <V> Codec<V> of(TypeReference<V> type) {
        return of(type, DEFAULT);
    }

    /** Returns a codec with the modules and settings of your own mapper. */
    public static <V> Codec<V> of(TypeReference<V> type, ObjectMapper mapper) {
        return new Jackson3Codec<>(mapper, mapper.constructType(type));
    }

    @Override
    public byte[] encode(V value) {
        return writer.writeValueAsBytes(value);
    }

    @Override
    public @Nullable V decode(byte[] bytes) throws IOException {
        V value = decodeAgain(bytes);
        if (value != null) {
            shape.check(bytes, value);
        }
        return value;
    }

    @Override
    public @Nullable V decodeAgain(byte[] bytes) {
        return reader.readValue(bytes);
    }

    private static final class IncludeAll extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated annotated) {
            return JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, JsonInclude.Include.ALWAYS);
        }
    }
}
