package io.nearmiss.core.scene;

import io.nearmiss.core.text.Counts;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * The image of a map.
 *
 * @param rows gives a row's greys from 0 for black to 1 for white, and NaN for a pixel that is not
 *     opaque. Rows must be asked for once each, from the top down.
 */
record MapImage(int width, int height, IntFunction<double[]> rows) {
  static MapImage read(SceneFiles.Named file) {
    return PgmImage.isOne(file.bytes()) ? PgmImage.read(file) : of(decode(file));
  }

  /** The cells whose grey passes a test, in rows from the bottom up. */
  List<BitSet> cellsWhere(DoublePredicate test) {
    List<BitSet> cells = new ArrayList<>();
    for (int y = 0; y < height; y++) {
      double[] greys = rows.apply(y);
      BitSet row = new BitSet();
      for (int x = 0; x < width; x++) {
        if (test.test(greys[x])) {
          row.set(x);
        }
      }
      cells.add(row);
    }
    Collections.reverse(cells);
    return cells;
  }

  static void checkSize(long width, long height, Complaints complaints) {
    if (width * height > SceneLimits.MAP_CELLS || Math.max(width, height) > SceneLimits.MAP_SIDE) {
      throw complaints.refusal(
          Node.NO_LINE,
          "the image has %s by %s pixels, and the limit is %s in all and %s a side"
              .formatted(
                  Counts.count(width),
                  Counts.count(height),
                  Counts.count(SceneLimits.MAP_CELLS),
                  Counts.count(SceneLimits.MAP_SIDE)));
    }
  }

  private static BufferedImage decode(SceneFiles.Named file) {
    Complaints complaints = file.complaints();
    try (ImageInputStream in =
        new MemoryCacheImageInputStream(new ByteArrayInputStream(file.bytes()))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw complaints.refusal(Node.NO_LINE, "not a PGM, PNG, BMP, GIF, JPEG or TIFF image");
      }
      ImageReader reader = readers.next();
      try {
        // A reader only warns of a file that is cut short, and fills in the rest.
        List<String> faults = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> faults.add(warning));
        reader.setInput(in, true, true);
        checkSize(reader.getWidth(0), reader.getHeight(0), complaints);
        BufferedImage image = reader.read(0);
        faults.forEach(
            fault -> complaints.warn(Node.NO_LINE, "the image may be damaged: " + fault));
        return image;
      } finally {
        reader.dispose();
      }
    } catch (IOException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | NegativeArraySizeException e) {
      throw complaints.refusal(
          Node.NO_LINE, "the image is damaged or cut short (" + e.getMessage() + ")");
    }
  }

  /** Reads the raster itself, since {@code getRGB} would correct a grey image's gamma. */
  private static MapImage of(BufferedImage image) {
    Raster raster = image.getRaster();
    ColorModel model = image.getColorModel();
    int bands = raster.getNumBands();
    int[] samples = new int[image.getWidth() * bands];
    double[] greys = new double[image.getWidth()];
    return new MapImage(
        image.getWidth(),
        image.getHeight(),
        y -> {
          raster.getPixels(0, y, greys.length, 1, samples);
          Arrays.setAll(greys, x -> grey(model, samples, x * bands));
          return greys;
        });
  }

  private static double grey(ColorModel model, int[] samples, int first) {
    if (model instanceof IndexColorModel palette) {
      int index = samples[first];
      return palette.getAlpha(index) < 255
          ? Double.NaN
          : (palette.getRed(index) + palette.getGreen(index) + palette.getBlue(index)) / 765.0;
    }
    int colours = model.getNumColorComponents();
    if (model.hasAlpha() && share(model, samples, first, colours) < 1) {
      return Double.NaN;
    }
    double sum = 0;
    for (int band = 0; band < colours; band++) {
      sum += share(model, samples, first, band);
    }
    return sum / colours;
  }

  private static double share(ColorModel model, int[] samples, int first, int band) {
    return samples[first + band] / ((1L << model.getComponentSize(band)) - 1.0);
  }
}
