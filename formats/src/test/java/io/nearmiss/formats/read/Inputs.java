package io.nearmiss.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.GeoOrigin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine;

/** A folder of input files, read as a command would read it. */
public final class Inputs {
  public record Result(List<Reading> readings, String notes, GeoOrigin origin) {
    public List<ReceivedPose> poses() {
      return only(ReceivedPose.class).toList();
    }

    /** Each pose as "microseconds body x y", to the millimetre. */
    public List<String> places() {
      return only(ReceivedPose.class)
          .map(p -> String.format(Locale.ROOT, "%d %s %.3f %.3f", p.time(), p.body(), p.x(), p.y()))
          .toList();
    }

    /** Each unusable record as "line: cause". */
    public List<String> faults() {
      return only(Unusable.class).map(u -> u.source().position() + ": " + u.detail()).toList();
    }

    private <T> Stream<T> only(Class<T> kind) {
      return readings.stream().filter(kind::isInstance).map(kind::cast);
    }
  }

  private final Path folder;

  public Inputs(Path folder) {
    this.folder = folder;
  }

  public Inputs with(String name, String text) throws IOException {
    return with(name, text.getBytes(UTF_8));
  }

  public Inputs with(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(folder.resolve(name), bytes);
    return this;
  }

  public Result read(String... flags) {
    InputOptions options = new InputOptions();
    new CommandLine(options)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(
            Stream.concat(Stream.of(folder.toString()), Stream.of(flags)).toArray(String[]::new));
    StringWriter notes = new StringWriter();
    try (Recording recording = options.open(null, reading -> true, new PrintWriter(notes))) {
      List<Reading> readings = new ArrayList<>();
      recording.readings().forEachRemaining(readings::add);
      return new Result(readings, notes.toString(), recording.origin());
    }
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(bytes);
    }
    return zipped.toByteArray();
  }
}
