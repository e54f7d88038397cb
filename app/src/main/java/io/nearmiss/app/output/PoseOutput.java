package io.nearmiss.app.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.WireFormat;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.jspecify.annotations.Nullable;

/** Where poses are written. A file appears only on {@link #commit}. */
public final class PoseOutput implements Closeable {
  private static final List<String> HEADER =
      List.of("time", "body", "x", "y", "z", "qx", "qy", "qz", "qw", "site", "model", "group");

  /** Text that a spreadsheet would run. The table reader drops the apostrophe put before it. */
  private static final Pattern FORMULA = Pattern.compile("(?s)(?!-\\d+$)'*[-=+@].*");

  private static final int POSES_BETWEEN_CHECKS = 4096;

  private interface PoseWriter {
    void write(ReceivedPose pose) throws IOException;
  }

  private record Sink(PoseWriter writer, Flushable buffer) {}

  private interface Format {
    Sink sinkTo(AtomicFile file) throws IOException;
  }

  private final String name;
  private final Sink sink;
  private final PrintWriter stdout;
  private final @Nullable AtomicFile file;
  private long written;

  private PoseOutput(String name, Sink sink, PrintWriter stdout, @Nullable AtomicFile file) {
    this.name = name;
    this.sink = sink;
    this.stdout = stdout;
    this.file = file;
  }

  /** Opens a file, whose extension gives the format, or standard output for "-". */
  public static PoseOutput open(String out, PrintWriter stdout) {
    if (out.equals("-")) {
      return new PoseOutput(out, csv(stdout), stdout, null);
    }
    Format format = formatOf(out);
    AtomicFile file = AtomicFile.create(Path.of(out));
    try {
      return new PoseOutput(out, format.sinkTo(file), stdout, file);
    } catch (IOException e) {
      file.close();
      throw fault(out, e);
    }
  }

  /** False soon after the reader of a pipe has gone. Asking flushes, so it is asked seldom. */
  public boolean isOpen() {
    return written % POSES_BETWEEN_CHECKS != 0 || !stdout.checkError();
  }

  public void write(ReceivedPose pose) {
    try {
      sink.writer.write(pose);
      written++;
    } catch (IOException e) {
      throw fault(name, e);
    }
  }

  public void commit() {
    try {
      sink.buffer.flush();
    } catch (IOException e) {
      throw fault(name, e);
    }
    if (file != null) {
      file.commit();
    }
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  private static UncheckedIOException fault(String name, IOException cause) {
    return new UncheckedIOException("cannot write " + name + ": " + cause.getMessage(), cause);
  }

  private static Format formatOf(String out) {
    return switch (out.substring(out.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "csv" -> file -> csv(file.writer());
      case "jsonl", "ndjson" -> file -> lines(file.writer());
      case "avro" -> PoseOutput::avro;
      default ->
          throw new UnusableInputException(
              "--out %s: end the name with .csv, .jsonl or .avro, or give - for CSV on standard output"
                  .formatted(out));
    };
  }

  private static Sink lines(Writer out) {
    return new Sink(pose -> out.write(RecordJson.write(pose.toAvro()) + "\n"), out);
  }

  private static Sink avro(AtomicFile file) throws IOException {
    DataFileWriter<Pose> container =
        new DataFileWriter<>(new SpecificDatumWriter<>(Pose.class))
            .setCodec(CodecFactory.deflateCodec(1))
            .create(WireFormat.POSES.schema(), file.stream());
    return new Sink(pose -> container.append(pose.toAvro()), container);
  }

  private static Sink csv(Writer out) {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(HEADER);
    return new Sink(
        pose ->
            csv.writeRecord(
                RecordJson.seconds(Micros.toInstant(pose.time())),
                text(pose.body()),
                Double.toString(pose.x()),
                Double.toString(pose.y()),
                Double.toString(pose.z()),
                Double.toString(pose.qx()),
                Double.toString(pose.qy()),
                Double.toString(pose.qz()),
                Double.toString(pose.qw()),
                text(pose.site()),
                text(pose.model()),
                text(pose.group())),
        csv);
  }

  private static String text(String text) {
    return FORMULA.matcher(text).matches() ? "'" + text : text;
  }
}
