package io.nearmiss.formats.read;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.Blanks;
import io.nearmiss.formats.decode.PoseContext;
import io.nearmiss.formats.decode.Projection;
import io.nearmiss.formats.progress.Progress;
import io.nearmiss.formats.sort.ExternalSorter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads all the input files into one recording. */
final class RecordingLoader {
  private final InputOptions options;
  private final InputFiles inputs;
  private final UnaryOperator<Reading> clock;
  private final Predicate<Reading> chosen;
  private final PrintWriter err;
  private final Map<InputFile, Blanks> blanks = new HashMap<>();

  RecordingLoader(
      InputOptions options,
      InputFiles inputs,
      UnaryOperator<Reading> clock,
      Predicate<Reading> chosen,
      PrintWriter err) {
    this.clock = clock;
    this.chosen = chosen;
    this.options = options;
    this.inputs = inputs;
    this.err = err;
  }

  /**
   * Reads the files once, or twice if the first pass had to find the middle of poses in lat and
   * lon, or showed that an empty height was unknown and not zero.
   */
  Recording load(@Nullable GeoOrigin sceneOrigin) {
    MedianPlace middle = new MedianPlace();
    Notes notes = new Notes();
    FarthestPlace map = sceneOrigin == null ? null : new FarthestPlace(sceneOrigin);
    ExternalSorter<Reading> readings = readAll(map == null ? middle : map, notes);
    GeoOrigin dataOrigin = middle.origin();
    if (dataOrigin != null || blanks.values().stream().anyMatch(Blanks::guessedWrongly)) {
      readings.close();
      notes = new Notes();
      map = dataOrigin == null ? map : new FarthestPlace(dataOrigin);
      readings = readAll(map == null ? middle : map, notes);
    }
    if (dataOrigin != null) {
      notes.add(
          "no origin in the scene, so x and y are metres east and north of the data's middle,"
              + " lat %s, lon %s".formatted(dataOrigin.lat(), dataOrigin.lon()));
    }
    if (map != null) {
      map.report(notes);
    }
    notes.printTo(err);
    return new Recording(readings, dataOrigin == null ? sceneOrigin : dataOrigin);
  }

  private ExternalSorter<Reading> readAll(Projection projection, Notes notes) {
    ExternalSorter<Reading> sorter =
        new ExternalSorter<>((a, b) -> Long.compare(sortTime(a), sortTime(b)), new ReadingCodec());
    try {
      readInto(sorter, projection, notes);
      return sorter;
    } catch (RuntimeException e) {
      sorter.close();
      throw e;
    }
  }

  private void readInto(ExternalSorter<Reading> sorter, Projection projection, Notes notes) {
    List<InputFile> files = inputs.files();
    Misreadings misreadings = new Misreadings();
    ColumnsFlag columns = new ColumnsFlag(options.columns);
    List<String> unusedMappings = new ArrayList<>(options.poses.mappedNames());
    LeftOut leftOut = new LeftOut();
    long bytes = files.stream().mapToLong(file -> file.content().toFile().length()).sum();
    Consumer<Reading> keep =
        reading -> {
          if (reading instanceof ReceivedPose pose) {
            misreadings.add(pose);
          }
          sorter.add(reading);
        };
    try (Progress progress = new Progress("Reading", bytes, err);
        Relay<Reading> kept = new Relay<>(keep)) {
      for (InputFile file : files) {
        String label = options.prefixIds ? inputs.label(file) : null;
        Consumer<Reading> out =
            read -> {
              Reading reading = clock.apply(label == null ? read : prefixed(read, label));
              if (chosen.test(reading)) {
                kept.add(reading);
              } else {
                leftOut.add(reading);
              }
            };
        PoseContext context =
            new PoseContext(
                options.poses,
                projection,
                label == null ? file.stem() : label,
                options.framesPerSecond,
                options.decimalMark(),
                blanks.computeIfAbsent(file, unread -> new Blanks()));
        PoseFile poses = new PoseFile(file, context, notes, out);
        poses.read(options, inputs, columns, progress::advance);
        unusedMappings.removeAll(poses.mappingsUsed());
        kept.flush();
        misreadings.endFile(file, notes);
      }
    }
    columns.requireAllUsed();
    if (!unusedMappings.isEmpty()) {
      notes.printTo(err);
      throw new UnusableInputException(
          "--map " + unusedMappings.get(0) + ": no file has a column or JSON path of that name");
    }
    inputs.notePassedOver(notes);
    leftOut.report(sorter.size(), notes);
    misreadings.report(options.poses.givesAxes(), notes);
  }

  private static long sortTime(Reading reading) {
    if (reading instanceof Unusable unusable && unusable.time() != null) {
      return unusable.time();
    }
    return reading instanceof ReceivedPose pose ? pose.time() : Long.MIN_VALUE;
  }

  /** A file that names no body already has its label for one. */
  private static Reading prefixed(Reading reading, String label) {
    if (!(reading instanceof ReceivedPose pose) || pose.body().equals(label)) {
      return reading;
    }
    return pose.withBody(label + "/" + pose.body());
  }
}
