package dev.cachelint.runtime.lettuce;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.protocol.ProtocolKeyword;

/**
 * Commands that Lettuce would send to a replica under {@code ReadFrom}: reads and, before 6.2, scripts. It knows them
 * by its own constants, and sends any other keyword to the primary.
 */
enum PrimaryKeyword implements ProtocolKeyword {
    GET,
    MGET,
    EVAL,
    EVALSHA;

    @Override
    public byte[] getBytes() {
        return name().getBytes(US_ASCII);
    }
}
