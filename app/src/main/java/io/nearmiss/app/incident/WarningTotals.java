package io.nearmiss.app.incident;

import io.nearmiss.schemas.EndReason;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** How warnings turned out: how many came true, how early, and how close the others came. */
public final class WarningTotals {
  /** The upper ends of the bands, in seconds. The last is the furthest that a rule can look. */
  private static final double[] BANDS = {0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20, 60, 600};

  /** The warnings whose least time to contact was over {@code from} and at most {@code to}. */
  public record Band(double from, double to, long warnings) {
    /** Such as "0.5-1 s". */
    public String label() {
      return plain(from) + "-" + plain(to) + " s";
    }

    private static String plain(double seconds) {
      return BigDecimal.valueOf(seconds).stripTrailingZeros().toPlainString();
    }
  }

  /** Counted by the millisecond, so that a long recording needs no more memory than a short one. */
  private final TreeMap<Long, Long> byLeadMillis = new TreeMap<>();

  private final long[] byBand = new long[BANDS.length];
  private long count;
  private long cameTrue;
  private long undecided;

  /** Takes each warning once. Anything that is not a warning is passed over. */
  public void add(Incident incident) {
    Forecast forecast = incident.forecast();
    if (forecast == null) {
      return;
    }
    count++;
    Double leadTime = forecast.leadTime();
    if (leadTime != null) {
      cameTrue++;
      byLeadMillis.merge(Math.round(leadTime * 1000), 1L, Long::sum);
      return;
    }
    undecided += incident.last().reason() == EndReason.APART ? 0 : 1;
    int band = 0;
    while (band < BANDS.length - 1 && forecast.leastTimeToContact() > BANDS[band]) {
      band++;
    }
    byBand[band]++;
  }

  public long count() {
    return count;
  }

  public long cameTrue() {
    return cameTrue;
  }

  /** Those that had neither come true nor passed when the watch ended. */
  public long undecided() {
    return undecided;
  }

  /**
   * The lead time in seconds that a share of the true warnings did not exceed: 0 gives the least,
   * 0.5 the median and 1 the greatest. NaN if none came true.
   */
  public double leadTime(double share) {
    long seen = 0;
    for (Map.Entry<Long, Long> entry : byLeadMillis.entrySet()) {
      seen += entry.getValue();
      if ((double) seen >= share * (double) cameTrue) {
        return entry.getKey().doubleValue() / 1000;
      }
    }
    return Double.NaN;
  }

  /** The least time to contact of those that did not come true, up to the last band in use. */
  public List<Band> leastTimesToContact() {
    int used = BANDS.length;
    while (used > 0 && byBand[used - 1] == 0) {
      used--;
    }
    return IntStream.range(0, used)
        .mapToObj(i -> new Band(i == 0 ? 0 : BANDS[i - 1], BANDS[i], byBand[i]))
        .toList();
  }
}
