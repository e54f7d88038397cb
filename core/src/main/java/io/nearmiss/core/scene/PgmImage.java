package io.nearmiss.core.scene;

import io.nearmiss.core.text.UnusableInputException;

/** Reads the grey and colour images of Netpbm, raw or plain. ROS saves them, and ImageIO cannot. */
final class PgmImage {
  private final byte[] bytes;
  private final Complaints complaints;
  private int at = 2;

  private PgmImage(SceneFiles.Named file) {
    bytes = file.bytes();
    complaints = file.complaints();
  }

  static boolean isOne(byte[] bytes) {
    return bytes.length > 2 && bytes[0] == 'P' && "2356".indexOf(bytes[1]) >= 0;
  }

  static MapImage read(SceneFiles.Named file) {
    return new PgmImage(file).image();
  }

  private MapImage image() {
    int width = number();
    int height = number();
    int white = number();
    MapImage.checkSize(width, height, complaints);
    if (white < 1 || white > 0xffff) {
      throw damaged();
    }
    boolean plain = bytes[1] < '5';
    int bands = bytes[1] == '3' || bytes[1] == '6' ? 3 : 1;
    // One blank ends the header.
    at++;
    if (!plain && bytes.length - at != (long) width * height * bands * (white > 0xff ? 2 : 1)) {
      // Bytes to spare come of line ends that were converted, which shifts every pixel after them.
      throw damaged();
    }
    double[] greys = new double[width];
    return new MapImage(
        width,
        height,
        y -> {
          for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int band = 0; band < bands; band++) {
              sum += plain ? number() : white > 0xff ? (next() << 8) | next() : next();
            }
            greys[x] = (double) sum / (bands * white);
          }
          return greys;
        });
  }

  private int next() {
    return bytes[at++] & 0xff;
  }

  /** The next number in digits, past blanks and comments. */
  private int number() {
    boolean comment = false;
    for (;
        at < bytes.length && (comment || bytes[at] == '#' || Character.isWhitespace(bytes[at]));
        at++) {
      comment = bytes[at] == '#' || (comment && bytes[at] != '\n' && bytes[at] != '\r');
    }
    int start = at;
    int value = 0;
    for (; at < bytes.length && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      value = 10 * value + bytes[at] - '0';
    }
    if (at == start || at - start > 9) {
      throw damaged();
    }
    return value;
  }

  private UnusableInputException damaged() {
    return complaints.refusal(
        Node.NO_LINE, "the image is damaged or cut short: its header does not fit its pixels");
  }
}
