package dev.cachelint.engine.knowledge;

import dev.cachelint.engine.syntax.Words;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The lists of {@code names.words}. */
public enum Term {
    HARMLESS,
    ARRAY_MAKING,
    EXACT_COMPARISON,
    LOCAL_TIER,
    MEMBER_REMOVING,
    BUILDING,
    NULL_TEST,
    UNREPEATABLE,
    CACHE_OPENING,
    IDLE,
    CONSUMING,
    ASKING,
    COMBINING,
    NEVER_NULL,
    BYTES,
    ONE_THREAD_ONLY,
    THROWING,
    REPLY_LIST,
    COUNTING_DOWN,
    LOGGER,
    LOG_LEVEL,
    PLAIN_EXPIRE,
    CLASS_ROLE,
    LOCK_NAME,
    GENERIC_LOCK,
    KEY_PART,
    KEY,
    KEY_HOLDER,
    PREFIX,
    JOINING,
    DATE,
    NOW,
    ID,
    RANDOM,
    MAKING,
    MADE,
    STEPPING,
    SEED,
    NUMBER_CONVERTING,
    SETTINGS,
    BEAN,
    CONFIGURING,
    SETTING_LOOK_UP,
    SINGLETON,
    SECRET,
    CACHE_STORE,
    KEY_NAMING,
    CACHE_NAMING,
    SETTING_CACHE_TTL,
    CONFIGURING_ALL_CACHES,
    CONFIGURING_ONE_CACHE,
    SCAN_STEP,
    KEY_LISTING,
    LOCK,
    RELEASE,
    REMOVING,
    CLOSING,
    FORCED,
    LOCKED_OUT,
    ACQUIRING,
    PRINTING,
    ONCE_ONLY,
    PAUSING,
    SLEEPING,
    RETRYING,
    SPREAD,
    AMBIGUOUS_SPREAD,
    SLOT,
    SIZE,
    PICKING,
    IF_ABSENT,
    POSITION,
    RANGED,
    LENGTH_FACTORY,
    MILLIS,
    SECONDS,
    QUANTITY,
    QUERYING,
    ACTING,
    STORING,
    PERSISTING,
    EDITING,
    REQUESTING,
    CONVERTING,
    CONVERSION,
    EMPTY_MAKING,
    INVOKING,
    DATABASE,
    STORE,
    LOCAL_WORK,
    MISSING,
    PRESENT,
    FLAG,
    ABSENT,
    EXPIRY_EVENT,
    TESTING;

    private static final Map<Term, Set<String>> LISTS = new EnumMap<>(Term.class);

    static {
        Map<String, Set<String>> byName = DataFile.lists("names.words");
        for (Term term : values()) {
            LISTS.put(term, byName.get(term.name()));
        }
    }

    public Set<String> words() {
        return Objects.requireNonNull(LISTS.get(this), name());
    }

    public boolean has(String word) {
        return words().contains(word);
    }

    /** Whether any word of a name is listed: LOCK is in {@code tryLock}, and not in {@code block}. */
    public boolean isIn(String name) {
        return Words.hasAny(name, words());
    }

    public boolean starts(String name) {
        return has(Words.first(name));
    }

    public boolean ends(String name) {
        return has(Words.last(name));
    }
}
