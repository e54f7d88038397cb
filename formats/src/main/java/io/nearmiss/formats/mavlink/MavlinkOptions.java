package io.nearmiss.formats.mavlink;

import picocli.CommandLine.Option;

/** The flags for MAVLink, in a log or live. */
public final class MavlinkOptions {
  enum Clock {
    ARRIVAL,
    BOOT
  }

  @Option(
      names = "--mavlink-time",
      paramLabel = "CLOCK",
      description =
          "What times a MAVLink position: arrival (the default), or boot, the vehicle's own clock, for a link that delivers in bursts.")
  Clock clock = Clock.ARRIVAL;
}
