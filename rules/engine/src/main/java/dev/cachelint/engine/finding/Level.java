package dev.cachelint.engine.finding;

/** How much a finding weighs, from least to most. */
public enum Level {
    OFF,
    WARNING,
    ERROR
}
