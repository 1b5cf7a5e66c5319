/**
 * What a build plugin asks of the analysis, and how it reaches a JVM that can run it. This is Java 8, where javac cannot
 * read {@code @NullMarked} without a warning; NullAway checks the package all the same.
 */
package dev.cachelint.worker;
