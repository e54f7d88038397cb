package io.nearmiss.job.kafka;

import java.time.Duration;
import picocli.CommandLine.Option;

/** Shared by the monitor and the dashboard, which must refuse the same poses. */
public final class MaxAheadOption {
  @Option(
      names = "--max-ahead",
      paramLabel = "DURATION",
      description = "How far ahead of the broker's clock a pose's time may be. Default: 10s.")
  private Duration maxAhead = PoseDecoder.DEFAULT_MAX_AHEAD;

  public Duration value() {
    return maxAhead;
  }
}
