package dev.cachelint.guard;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cachelint.guard.value.CheckedJson;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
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

    private final Codec<V> json;

    private Jackson3Codec(ObjectMapper mapper, JavaType type) {
        ObjectReader reader = mapper.readerFor(type)
                .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
        MapperBuilder<?, ?> includingAll = mapper.rebuild();
        includingAll.annotationIntrospector(
                AnnotationIntrospector.pair(new IncludeAll(), includingAll.annotationIntrospector()));
        json = new CheckedJson<V>(
                includingAll.build().writerFor(type)::writeValueAsBytes,
                mapper.writerFor(type)::writeValueAsBytes,
                reader::readValue,
                bytes -> {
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

    private static final class IncludeAll extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated annotated) {
            return JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, JsonInclude.Include.ALWAYS);
        }
    }
}
