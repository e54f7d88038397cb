package io.nearmiss.formats.read;

import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.DecimalMark;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.formats.mavlink.MavlinkOptions;
import io.nearmiss.formats.read.bag.BagOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The recordings that a command reads, and the flags that say how. */
public final class InputOptions {
  enum Decimal {
    POINT,
    COMMA
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "Tables, JSON, Avro, ROS 2 bags or tlog, plain or in gzip or zstd; folders of them; or - for"
              + " standard input.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "[GLOB=]NAMES",
      description =
          "A table's leading columns in order, as in frame,body,x,-,y (- skips one). With GLOB=,"
              + " only for files so named; it can be repeated.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--fps",
      paramLabel = "N",
      description = "Frames per second, to turn a frame column into time.")
  @Nullable Double framesPerSecond;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point or comma: the decimal mark of a table whose numbers do not show it.")
  @Nullable Decimal decimal;

  @Option(
      names = "--prefix-ids",
      description = "Put each file's name before its ids, to keep apart ids that clash.")
  boolean prefixIds;

  @Mixin JsonPoseOptions poses = new JsonPoseOptions();

  @Mixin BagOptions bag = new BagOptions();

  @Mixin MavlinkOptions mavlink = new MavlinkOptions();

  /**
   * Reads and sorts everything.
   *
   * @param sceneOrigin the origin for poses in lat and lon; without one, the middle of the data
   * @param chosen which records to keep
   * @param notes is told how each file was understood, and of any doubts
   * @throws UnusableInputException if a file cannot be understood, or only ambiguously
   */
  public Recording open(
      @Nullable GeoOrigin sceneOrigin, Predicate<Reading> chosen, PrintWriter notes) {
    return open(sceneOrigin, UnaryOperator.identity(), chosen, notes);
  }

  /** Reads the files as the monitor takes them, with the scene's {@code clock_offsets} added. */
  public Recording openFor(Scene scene, Predicate<Reading> chosen, PrintWriter notes) {
    return open(scene.origin(), new Admission(scene)::correctClock, chosen, notes);
  }

  private Recording open(
      @Nullable GeoOrigin sceneOrigin,
      UnaryOperator<Reading> clock,
      Predicate<Reading> chosen,
      PrintWriter notes) {
    if (framesPerSecond != null && !(framesPerSecond > 0 && Double.isFinite(framesPerSecond))) {
      throw new UnusableInputException("--fps must be above zero, not " + framesPerSecond);
    }
    try (InputFiles inputs = InputFiles.find(files, System.in)) {
      return new RecordingLoader(this, inputs, clock, chosen, notes).load(sceneOrigin);
    }
  }

  /**
   * Splits the input into runs, which are read with the same flags.
   *
   * @param byFolder whether the files of one folder are one run; otherwise each file or bag is
   */
  public List<Run> runs(boolean byFolder, PrintWriter notes) {
    List<Run> runs = new ArrayList<>();
    RunFiles.byName(files, byFolder, notes)
        .forEach((name, own) -> runs.add(new Run(name, reading(own))));
    return runs;
  }

  /** The files and folders, as they were given. */
  public List<String> names() {
    return List.copyOf(files);
  }

  /**
   * Keeps a command from writing over what it reads.
   *
   * @throws UnusableInputException if the path is an input file, by any name
   */
  public void refuseAsOutput(@Nullable Path output) {
    if (output == null || !Files.isRegularFile(output)) {
      return;
    }
    List<String> stored = files.stream().filter(InputFiles::isStored).toList();
    try (InputFiles inputs = InputFiles.find(stored, InputStream.nullInputStream())) {
      for (Path input : inputs.files().stream().flatMap(file -> file.parts().stream()).toList()) {
        if (Files.isSameFile(input, output)) {
          throw new UnusableInputException(
              "cannot write " + output + ": it is also an input; write somewhere else");
        }
      }
    } catch (IOException e) {
      throw InputFiles.unreadable(output.toString(), e);
    }
  }

  private InputOptions reading(List<String> others) {
    InputOptions copy = new InputOptions();
    copy.files = others;
    copy.columns = columns;
    copy.framesPerSecond = framesPerSecond;
    copy.decimal = decimal;
    copy.prefixIds = prefixIds;
    copy.poses = poses;
    copy.bag = bag;
    copy.mavlink = mavlink;
    return copy;
  }

  DecimalMark decimalMark() {
    if (decimal == null) {
      return DecimalMark.USUALLY_POINT;
    }
    return decimal == Decimal.POINT ? DecimalMark.POINT : DecimalMark.COMMA;
  }
}
