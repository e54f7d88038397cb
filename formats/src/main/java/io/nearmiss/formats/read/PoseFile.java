package io.nearmiss.formats.read;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.SavedText;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.JsonPoses;
import io.nearmiss.formats.decode.PoseContext;
import io.nearmiss.formats.decode.RowLayout;
import io.nearmiss.formats.mavlink.MavlinkOptions;
import io.nearmiss.formats.mavlink.MavlinkPoses;
import io.nearmiss.formats.mavlink.TelemetryLog;
import io.nearmiss.formats.read.bag.BagPoses;
import io.nearmiss.formats.write.AvroContainer;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.RejectionReason;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one file of poses, in whichever format its content shows. */
final class PoseFile {
  private static final int PEEKED_BYTES = 1 << 10;
  private static final int PEEKED_CHARS = 1 << 16;
  private static final int MOST_LAYOUTS_TOLD = 3;
  private static final String CUT_SHORT =
      "it is cut short or damaged; the %d records before that were read";

  private final InputFile file;
  private final PoseContext context;
  private final Notes notes;
  private final Consumer<Reading> out;
  private final List<RowLayout> layouts = new ArrayList<>();
  private long records;
  private boolean whole = true;
  private boolean understood;
  private @Nullable Unusable firstFault;

  PoseFile(InputFile file, PoseContext context, Notes notes, Consumer<Reading> out) {
    this.file = file;
    this.context = context;
    this.notes = notes;
    this.out = out;
  }

  void read(InputOptions options, InputFiles inputs, ColumnsFlag columns, LongConsumer progress) {
    try (FileBytes content = new FileBytes(file.content(), progress)) {
      PushbackInputStream bytes = new PushbackInputStream(content, PEEKED_BYTES);
      byte[] first = bytes.readNBytes(PEEKED_BYTES);
      bytes.unread(first);
      if (BagPoses.recognises(first)) {
        // Its reader names the file in its own messages.
        BagPoses.read(file.parts(), file.name(), inputs::unpack, options.bag, out, notes::add);
        return;
      }
      try {
        if (AvroContainer.recognises(first)) {
          readAvro(bytes);
        } else if (TelemetryLog.recognises(file.name(), first)) {
          readMavlink(bytes, options.mavlink);
        } else {
          OtherFormats.requireText(first);
          readText(SavedText.reader(bytes), columns, content::wasCutShort);
        }
        whole &= !content.wasCutShort();
        review(inputs.files().size() > 1);
      } catch (UnusableInputException e) {
        throw new UnusableInputException(file.name() + ": " + e.getMessage(), e);
      }
    } catch (IOException e) {
      throw InputFiles.unreadable(file.name(), e);
    }
  }

  /** The entries of {@code --map} that found their column here. */
  List<String> mappingsUsed() {
    return layouts.stream().flatMap(layout -> layout.mappingsUsed().stream()).toList();
  }

  private void readAvro(InputStream bytes) throws IOException {
    whole =
        AvroContainer.read(
            bytes,
            Pose.class,
            (pose, number) ->
                accept(ReceivedPose.of(pose, RecordSource.inFile(file.name(), number))));
    notes.about(file, "Avro Pose records");
  }

  private void readMavlink(InputStream bytes, MavlinkOptions options) throws IOException {
    notes.about(file, "MAVLink telemetry log; each system id is a body");
    MavlinkPoses poses =
        new MavlinkPoses(
            options, requireNonNull(context.projection()), doubt -> notes.warnAbout(file, doubt));
    TelemetryLog.read(bytes, file.name(), poses, this::accept);
  }

  private void readText(Reader source, ColumnsFlag columns, BooleanSupplier cutShort)
      throws IOException {
    PushbackReader text = new PushbackReader(source, PEEKED_CHARS);
    String start = peek(text).replace("\ufeff", ""); // Files that were joined keep their marks.
    if (start.isBlank() && start.length() < PEEKED_CHARS) {
      notes.warnAbout(file, "it is empty");
    } else if (JsonFile.recognises(start)) {
      readJson(text, start);
    } else if (TablePoses.isHeaderAlone(start, context)) {
      notes.warnAbout(file, "it has a header but no rows");
    } else {
      TablePoses table =
          new TablePoses(
              new Lines(text), file.name(), columns.namesFor(file, context), context, cutShort);
      table.read(this::accept);
      layouts.add(table.layout());
      notes.about(file, table.format() + ": " + table.layout().describe());
    }
  }

  private void readJson(Reader text, String start) throws IOException {
    JsonPoses decoder = new JsonPoses(context);
    JsonFile json = new JsonFile(file.name(), decoder, this::accept);
    if (JsonFile.isLines(start)) {
      json.readLines(new Lines(text));
    } else {
      whole = json.readValues(text);
    }
    layouts.addAll(decoder.layouts());
    understood |= !decoder.standards().isEmpty();
    decoder.standards().forEach(standard -> notes.about(file, standard + " messages"));
    layouts.stream()
        .map(RowLayout::describe)
        .distinct()
        .limit(MOST_LAYOUTS_TOLD)
        .forEach(layout -> notes.about(file, "JSON: " + layout));
  }

  private void accept(Reading reading) {
    records++;
    if (!understood) {
      if (!(reading instanceof Unusable fault)) {
        understood = true;
      } else if (firstFault == null && fault.reason() != RejectionReason.NOT_LOCALISED) {
        firstFault = fault;
      }
    }
    out.accept(reading);
  }

  private void review(boolean amongFiles) {
    if (!understood && firstFault != null) {
      throw new UnusableInputException(
          "no record in it gives a pose; at %s:%d, %s"
              .formatted(file.fileName(), firstFault.source().position(), firstFault.detail()));
    }
    layouts.forEach(layout -> layout.review(amongFiles, doubt -> notes.warnAbout(file, doubt)));
    if (!whole) {
      notes.warnAbout(file, CUT_SHORT.formatted(records));
    }
  }

  private static String peek(PushbackReader text) throws IOException {
    char[] start = new char[PEEKED_CHARS];
    int filled = 0;
    for (int count = 0; count >= 0 && filled < start.length; ) {
      count = text.read(start, filled, start.length - filled);
      filled += Math.max(count, 0);
    }
    text.unread(start, 0, filled);
    return new String(start, 0, filled);
  }
}
