package io.nearmiss.formats.decode;

import org.jspecify.annotations.Nullable;

/**
 * All that is needed, besides a record's own names and values, to make a pose of it.
 *
 * @param defaultBody the body of records that name none; failing that, the Kafka key is
 * @param framesPerSecond turns a frame number into a time
 */
public record PoseContext(
    JsonPoseOptions options,
    @Nullable Projection projection,
    @Nullable String defaultBody,
    @Nullable Double framesPerSecond,
    DecimalMark decimalMark) {

  public PoseContext with(DecimalMark mark) {
    return new PoseContext(options, projection, defaultBody, framesPerSecond, mark);
  }

  PoseContext withoutDefaultBody() {
    return new PoseContext(options, projection, null, framesPerSecond, decimalMark);
  }
}
