package dev.cachelint.scanner.report;

import com.google.gson.GsonBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that keeps its order, so that equal runs give equal bytes. */
record Json(Map<String, @Nullable Object> members) {
    static Json of(String name, Object value) {
        return new Json(new LinkedHashMap<>()).and(name, value);
    }

    Json and(String name, @Nullable Object value) {
        members.put(name, plain(value));
        return this;
    }

    /** Leaves an empty list out. */
    Json andAny(String name, List<Json> values) {
        return values.isEmpty() ? this : and(name, values);
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Json::plain).toList();
        }
        return value instanceof Json json ? json.members : value;
    }

    String text() {
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .serializeNulls()
                        .create()
                        .toJson(members) + "\n";
    }
}
