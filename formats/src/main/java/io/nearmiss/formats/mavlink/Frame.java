package io.nearmiss.formats.mavlink;

import java.nio.ByteBuffer;

/**
 * A message that passed its checksum.
 *
 * @param payload little-endian, with the trailing zeros that version 2 leaves out
 * @param prefix the eight bytes before the frame, which in a log are its time
 */
public record Frame(MessageType type, int system, int component, ByteBuffer payload, long prefix) {}
