package dev.cachelint.guard.redis;

import dev.cachelint.runtime.Ttl;
import java.util.function.UnaryOperator;

/**
 * Keeps each value bare, under the key's own text, where programs without the guard read, write and delete it too.
 *
 * @param headerName gives the end of the header's key, which must put that in the same Cluster slot as the plain key
 * @param adoptedTtl the longest that a value is kept which such a program wrote
 */
public record PlainKeys(UnaryOperator<byte[]> headerName, Ttl adoptedTtl) {}
