/** Rules about a TTL's length and spread. */
@NullMarked
package dev.cachelint.engine.rule.ttl;

import org.jspecify.annotations.NullMarked;
