package io.nearmiss.core.pose;

/** What a reader made of one record: a pose, or the reason why there is none. */
public sealed interface Reading permits ReceivedPose, Unusable {
  RecordSource source();
}
