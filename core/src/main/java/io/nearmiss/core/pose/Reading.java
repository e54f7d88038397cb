package io.nearmiss.core.pose;

/** What a reader made of one record: a pose, or the reason why there is none. */
public sealed interface Reading permits ReceivedPose, Unusable {
  RecordSource source();

  /** The body whose track must hear of this, or the empty string if there is none. */
  String trackKey();
}
