package dev.cachelint.worker;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What to put in the build's log, and whether the build fails. */
public final class JobResult implements Serializable {
    private static final long serialVersionUID = 1L;

    public enum Tone {
        INFO,
        WARNING,
        ERROR
    }

    private final List<Map.Entry<Tone, String>> messages = new ArrayList<>();
    private @Nullable String failure;
    private boolean sawJava = true;

    public void say(Tone tone, String message) {
        messages.add(new AbstractMap.SimpleImmutableEntry<>(tone, message));
    }

    public JobResult fail(String reason) {
        failure = reason;
        return this;
    }

    public void noteNoJava() {
        sawJava = false;
    }

    public void forEachMessage(BiConsumer<Tone, String> log) {
        messages.forEach(message -> log.accept(message.getKey(), message.getValue()));
    }

    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** False if the selected modules hold no Java file. */
    public boolean sawJava() {
        return sawJava;
    }
}
