package io.nearmiss.formats.read.mcap;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The folder that {@code ros2 bag record} makes: NAME_0.mcap, NAME_1.mcap and so on, which are one
 * recording, beside a metadata.yaml.
 */
final class BagFolder {
  private static final Pattern PART = Pattern.compile("(.+)_(\\d+)\\.mcap");

  private BagFolder() {}

  /** The name that all parts share, or for a file on its own, its name without the extension. */
  static String bagName(Path file, String nameForMessages) {
    return part(file)
        .map(part -> part.group(1))
        .orElse(nameForMessages.replaceFirst(".*[/\\\\]", "").replaceFirst("\\.mcap.*", ""));
  }

  /** For a later part, the first: /tf_static is sent once, so only that one holds it. */
  static Optional<Path> firstPart(Path file) {
    return part(file)
        .map(part -> file.resolveSibling(part.group(1) + "_0.mcap"))
        .filter(first -> !first.equals(file) && Files.isRegularFile(first));
  }

  private static Optional<Matcher> part(Path file) {
    return Optional.of(PART.matcher(String.valueOf(file.getFileName())))
        .filter(part -> part.matches() && Files.exists(file.resolveSibling("metadata.yaml")));
  }
}
