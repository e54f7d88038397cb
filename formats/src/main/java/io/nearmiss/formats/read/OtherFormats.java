package io.nearmiss.formats.read;

import io.nearmiss.core.text.SavedText;
import io.nearmiss.core.text.UnusableInputException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Refuses the kinds of file that are not read, and says how to convert them. */
final class OtherFormats {
  private static final Map<String, String> ADVICE_BY_MAGIC =
      Map.of(
          "PK\3\4", "it is a zip archive or a workbook; unpack it, or save it as CSV",
          "\u00d0\u00cf\u0011\u00e0", "it is an Excel workbook; save it as CSV",
          "PAR1", "it is Parquet; export it as CSV",
          "#ROSBAG V", "it is a ROS 1 bag; turn it into a ROS 2 bag",
          "\u00fd7zXZ", "it is compressed with xz; unpack it, or use gzip or zstd",
          "BZh9", "it is compressed with bzip2; unpack it, or use gzip or zstd");

  private OtherFormats() {}

  /** Throws unless a file that begins with these bytes is text. */
  static void requireText(byte[] first) {
    String start = new String(first, StandardCharsets.ISO_8859_1);
    ADVICE_BY_MAGIC.forEach(
        (magic, advice) -> {
          if (start.startsWith(magic)) {
            throw new UnusableInputException(advice);
          }
        });
    String text = SavedText.decode(first);
    if (text.chars().filter(c -> c < '\t').count() * 100 > Math.max(100, text.length())) {
      throw new UnusableInputException("it is not a table, JSON, Avro or a ROS 2 bag");
    }
  }
}
