package io.nearmiss.core.text;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Between the records' instants and the microseconds since the epoch that are used inside. */
public final class Micros {
  private Micros() {}

  public static long of(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
  }

  public static Instant toInstant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
