package io.nearmiss.formats.mavlink;

import org.jspecify.annotations.Nullable;

/** The messages that are read. A frame of any other cannot be checked, and is passed over. */
enum MessageType {
  HEARTBEAT(0, 50, 9),
  ATTITUDE(30, 39, 28),
  ATTITUDE_QUATERNION(31, 246, 32),
  GLOBAL_POSITION_INT(33, 104, 28);

  private static final MessageType[] ALL = values();

  private final int id;

  /** The byte that ends the checksum's input, which stands for the message's layout. */
  final int crcExtra;

  /** The payload's length, with no extension fields. */
  final int length;

  MessageType(int id, int crcExtra, int length) {
    this.id = id;
    this.crcExtra = crcExtra;
    this.length = length;
  }

  static @Nullable MessageType withId(int id) {
    for (MessageType type : ALL) {
      if (type.id == id) {
        return type;
      }
    }
    return null;
  }
}
