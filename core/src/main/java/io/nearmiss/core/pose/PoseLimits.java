package io.nearmiss.core.pose;

/** What a pose may hold. Anything past these is rejected with its reason. */
public final class PoseLimits {
  /** Characters in a body's id, and in a site's, model's or group's name. */
  static final int MAX_ID_LENGTH = 256;

  /** Metres from the origin along any axis: room for UTM and Earth-centred frames. */
  static final double MAX_COORDINATE = 1e8;

  /** Microseconds either side of the epoch: the end of the year 9999. */
  static final long MAX_TIME = 253_402_300_799_999_999L;

  private PoseLimits() {}

  /** Whether an id is short enough to be accepted, and so to be worth remembering. */
  public static boolean fits(String id) {
    return id.length() <= MAX_ID_LENGTH;
  }
}
