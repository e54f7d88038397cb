package io.nearmiss.formats.decode;

import org.jspecify.annotations.Nullable;

/**
 * All that is needed, besides a record's own names and values, to make a pose of it.
 *
 * @param defaultBody the body of records that name none and have no key
 * @param framesPerSecond turns a frame number into a time
 * @param axes those that {@code --axes} gives, or else the file
 */
public record PoseContext(
    JsonPoseOptions options,
    @Nullable Projection projection,
    @Nullable String defaultBody,
    @Nullable Double framesPerSecond,
    DecimalMark decimalMark,
    Blanks blanks,
    Axes axes) {

  public PoseContext(
      JsonPoseOptions options,
      @Nullable Projection projection,
      @Nullable String defaultBody,
      @Nullable Double framesPerSecond,
      DecimalMark decimalMark,
      Blanks blanks) {
    this(options, projection, defaultBody, framesPerSecond, decimalMark, blanks, Axes.Z_UP);
  }

  public PoseContext {
    axes = options.axes == null ? axes : options.axes;
  }

  public PoseContext with(DecimalMark mark) {
    return new PoseContext(options, projection, defaultBody, framesPerSecond, mark, blanks, axes);
  }

  public PoseContext with(Axes ofFile) {
    return new PoseContext(
        options, projection, defaultBody, framesPerSecond, decimalMark, blanks, ofFile);
  }

  PoseContext withoutDefaultBody() {
    return new PoseContext(options, projection, null, framesPerSecond, decimalMark, blanks, axes);
  }
}
