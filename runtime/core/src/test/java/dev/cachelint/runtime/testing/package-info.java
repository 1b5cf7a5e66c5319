/** Real Redis servers for tests, on free loopback ports. Published as the test-jar; needs only JUnit. */
@NullMarked
package dev.cachelint.runtime.testing;

import org.jspecify.annotations.NullMarked;
