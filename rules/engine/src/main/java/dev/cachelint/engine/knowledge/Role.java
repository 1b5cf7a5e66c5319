package dev.cachelint.engine.knowledge;

/** What an argument means, and so which kind of value it takes. */
public enum Role {
    KEY("key", Kind.ANY),
    /** Every argument from here on is a key. */
    KEYS("keys", Kind.ANY),
    /** A map from keys to values, or as the last role keys and values in turn. */
    ENTRIES("entries", Kind.ANY),
    /** Names an entry with a TTL of its own inside the key, or else the receiver. */
    FIELD("field", Kind.ANY),
    /** A map of such entries. */
    FIELDS("fields", Kind.ANY),
    VALUE("value", Kind.ANY),
    /** A number, or an {@code OptionalLong}. */
    NANOS("nanos", Kind.NUMBER, 1e-6),
    MILLIS("millis", Kind.NUMBER, 1),
    SECONDS("seconds", Kind.NUMBER, 1_000),
    MINUTES("minutes", Kind.NUMBER, 60_000),
    HOURS("hours", Kind.NUMBER, 3_600_000),
    DAYS("days", Kind.NUMBER, 86_400_000),
    /** A length in the {@link #UNIT} beside it, or in an unknown one. */
    AMOUNT("amount", Kind.NUMBER),
    UNIT("unit", Kind.UNIT),
    DURATION("duration", Kind.DURATION, 1),
    EPOCH_SECONDS("epochSeconds", Kind.NUMBER, 1_000),
    EPOCH_MILLIS("epochMillis", Kind.NUMBER, 1),
    INSTANT("instant", Kind.INSTANT, 1),
    /** Asked for a TTL at each write: a {@code Ttl}, an {@code Expiry} or a {@code TtlFunction}. */
    POLICY("policy", Kind.OBJECT, 1),
    /** Carries NX or a TTL: {@code SetParams}, {@code SetArgs}, {@code Expiration}, {@code SetOption} or "NX". */
    OPTIONS("options", Kind.OPTIONS),
    /** Text that configures a cache, such as {@code expireAfterWrite=10m}. */
    SPEC("spec", Kind.TEXT),
    OFFSET("offset", Kind.NUMBER),
    /** How long a lock attempt may block. */
    WAIT("wait", Kind.ANY),
    /** A function that is handed the row's result type. */
    CALLBACK("callback", Kind.OBJECT),
    /** A boolean, which tells overloads apart. */
    FLAG("flag", Kind.ANY),
    /** A number that is no TTL, which tells overloads apart. */
    NUMBER("number", Kind.NUMBER),
    OTHER("_", Kind.ANY),
    /** Any number of arguments that say which of a collection's members are read or counted. */
    MEMBERS("members", Kind.ANY),
    /** Any number of further arguments. */
    REST("...", Kind.ANY);

    /** The sorts of argument that tell overloads apart. */
    public enum Kind {
        NUMBER,
        DURATION,
        UNIT,
        INSTANT,
        TEXT,
        OBJECT,
        OPTIONS,
        ANY
    }

    private final String word;
    private final Kind kind;
    private final double millis;

    Role(String word, Kind kind) {
        this(word, kind, Double.NaN);
    }

    Role(String word, Kind kind, double millis) {
        this.word = word;
        this.kind = kind;
        this.millis = millis;
    }

    public String word() {
        return word;
    }

    public Kind kind() {
        return kind;
    }

    /** The length of one unit, or NaN. */
    public double millis() {
        return millis;
    }

    public boolean isLifetime() {
        return this == AMOUNT || !Double.isNaN(millis);
    }

    public boolean isPointInTime() {
        return this == EPOCH_SECONDS || this == EPOCH_MILLIS || this == INSTANT;
    }

    boolean takesTheRest() {
        return this == REST || this == MEMBERS || this == KEYS || this == ENTRIES;
    }

    /** {@code ANY} is an argument whose type is not known. */
    public boolean accepts(Kind argument) {
        return switch (kind) {
            case ANY -> true;
            case UNIT -> argument == Kind.UNIT || argument == Kind.TEXT || argument == Kind.ANY;
            case OPTIONS -> argument == Kind.OBJECT || argument == Kind.TEXT || argument == Kind.ANY;
            // An offset is a fault, so it is never assumed.
            default ->
                argument == kind
                        || (argument == Kind.OBJECT && this == NANOS)
                        || (argument == Kind.ANY && this != OFFSET);
        };
    }
}
