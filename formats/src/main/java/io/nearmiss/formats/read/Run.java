package io.nearmiss.formats.read;

/**
 * A part of the input that is replayed by itself.
 *
 * @param name the shortest ending of its path that tells it from the other runs
 */
public record Run(String name, InputOptions input) {}
