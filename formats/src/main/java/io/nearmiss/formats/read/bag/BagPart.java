package io.nearmiss.formats.read.bag;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that {@code ros2 bag record} named as one part of a recording.
 *
 * @param recording the folder, followed by the name that all the parts share
 * @param index its place among them, from 0
 */
public record BagPart(Path recording, int index) {
  private static final String DATE = "\\d{4}_\\d\\d_\\d\\d-\\d\\d_\\d\\d_\\d\\d";
  private static final String EXTENSION = "\\.(mcap|db3)(\\.(gz|zstd?))?";
  private static final Pattern NEWER =
      Pattern.compile("(?<index>\\d{1,9})_(?<name>.+)_" + DATE + EXTENSION);
  private static final Pattern OLDER =
      Pattern.compile("(?<name>.+)_(?<index>\\d{1,9})" + EXTENSION);

  /** Null for any other file. */
  public static @Nullable BagPart of(Path file) {
    Path path = file.toAbsolutePath().normalize();
    String fileName = String.valueOf(path.getFileName());
    Matcher newer = NEWER.matcher(fileName);
    Matcher older = OLDER.matcher(fileName);
    Matcher found =
        newer.matches()
            ? newer
            : older.matches() && isRecorders(path, older.group("name")) ? older : null;
    return found == null
        ? null
        : new BagPart(
            path.resolveSibling(found.group("name")), Integer.parseInt(found.group("index")));
  }

  /** The name that all parts share, or for a file on its own, its name without the extension. */
  static String bagName(Path file, String nameForMessages) {
    BagPart part = of(file);
    return part != null
        ? String.valueOf(part.recording.getFileName())
        : nameForMessages.replaceFirst(".*[/\\\\]", "").replaceFirst("\\.(mcap|db3).*", "");
  }

  /** For a later part, the first: /tf_static is sent once, so only that one holds it. */
  static Optional<Path> firstBefore(Path file) throws IOException {
    BagPart part = of(file);
    if (part == null || part.index == 0) {
      return Optional.empty();
    }
    try (Stream<Path> siblings = Files.list(requireNonNull(part.recording.getParent()))) {
      return siblings
          .filter(other -> new BagPart(part.recording, 0).equals(of(other)))
          .sorted()
          .findFirst();
    }
  }

  /**
   * {@code robot_0} and {@code robot_1} may as well be two robots. A recorder that was killed wrote
   * no metadata.yaml, but it named the folder as it did the files.
   */
  private static boolean isRecorders(Path file, String name) {
    return Files.exists(file.resolveSibling("metadata.yaml"))
        || requireNonNull(file.getParent()).endsWith(name)
        || name.matches("rosbag2_" + DATE);
  }
}
