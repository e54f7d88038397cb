package io.nearmiss.app.trace;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.nearmiss.app.output.Cells;
import io.nearmiss.app.trace.PairSeries.Sample;
import io.nearmiss.geometry.Clearance;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pair's series as CSV. A gap is a row with only a time, at which a plot breaks its line. */
final class TraceCsv implements PairSeries.Listener {
  private static final List<String> HEADER =
      List.of(
          "time",
          "distance",
          "threshold",
          "threshold_vertical",
          "closing_speed",
          "time_to_contact",
          "held",
          "site");

  private final CsvWriter csv;
  long rows;
  long gaps;
  @Nullable Sample closest;

  TraceCsv(Writer out) {
    csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(HEADER);
  }

  @Override
  public void sample(Sample sample) {
    Clearance threshold = sample.threshold();
    csv.writeRecord(
        Cells.time(sample.time()),
        Cells.number(sample.distance()),
        threshold == null ? "" : Cells.number(threshold.horizontal()),
        threshold == null || !threshold.isUpright() ? "" : Cells.number(threshold.vertical()),
        Cells.number(sample.closingSpeed()),
        Cells.number(sample.timeToContact()),
        String.valueOf(sample.held()),
        Cells.text(sample.site()));
    rows++;
    closest = closest == null || sample.distance() < closest.distance() ? sample : closest;
  }

  @Override
  public void gap(long time) {
    csv.writeRecord(Cells.time(time), "", "", "", "", "", "", "");
    gaps++;
  }

  void flush() throws IOException {
    csv.flush();
  }
}
