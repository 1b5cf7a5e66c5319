/**
 * The Gradle tasks, which describe the build to a worker. This is Java 8, where javac cannot read {@code @NullMarked}
 * without a warning; NullAway checks the package all the same.
 */
package dev.cachelint.gradle;
