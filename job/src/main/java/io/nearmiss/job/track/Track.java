package io.nearmiss.job.track;

import io.nearmiss.geometry.Transform;
import io.nearmiss.job.binary.Fields;
import io.nearmiss.job.pose.ReadingFormat;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.watch.Stance;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of one body. Its model and newest pose are its {@code TransformedShape};
 * the shape itself is the scene's, and is never stored.
 */
public final class Track {
  final String body;

  /** Poses that wait, oldest first: to be sorted, or for a long hold to play out. */
  final List<ReceivedPose> unsorted = new ArrayList<>(0);

  @Nullable Fix newest;
  @Nullable Smoothing smoothing;

  /** Where the next sweep starts: at the newest pose, or further into its hold. */
  long sweptTo;

  /** How the last sweep ended, if the next one follows it on the same site. */
  @Nullable Stance lastStance;

  Transform lastPose = Transform.IDENTITY;

  long stintStart;
  long stintPoses;
  long stintRepeats;
  long stintHeldGaps;
  long stintHeld;

  public Track(String body) {
    this.body = body;
  }

  /** Whether the body has been found and not lost since. */
  public boolean isPresent() {
    return newest != null;
  }

  public void writeTo(DataOutput out) throws IOException {
    Fields.writeName(out, body);
    out.writeInt(unsorted.size());
    for (ReceivedPose pose : unsorted) {
      ReadingFormat.writePose(pose, out);
    }
    out.writeBoolean(newest != null);
    if (newest != null) {
      newest.writeTo(out);
    }
    out.writeBoolean(smoothing != null);
    if (smoothing != null) {
      smoothing.writeTo(out);
    }
    out.writeBoolean(lastStance != null);
    if (lastStance != null) {
      lastStance.writeTo(out);
    }
    Fields.writeTransform(out, lastPose);
    for (long number :
        new long[] {sweptTo, stintStart, stintPoses, stintRepeats, stintHeldGaps, stintHeld}) {
      out.writeLong(number);
    }
  }

  public static Track readFrom(DataInput in) throws IOException {
    Track track = new Track(Fields.readName(in));
    for (int left = in.readInt(); left > 0; left--) {
      track.unsorted.add(ReadingFormat.readPose(in));
    }
    track.newest = in.readBoolean() ? Fix.readFrom(in) : null;
    track.smoothing = in.readBoolean() ? Smoothing.readFrom(in) : null;
    track.lastStance = in.readBoolean() ? Stance.readFrom(in) : null;
    track.lastPose = Fields.readTransform(in);
    track.sweptTo = in.readLong();
    track.stintStart = in.readLong();
    track.stintPoses = in.readLong();
    track.stintRepeats = in.readLong();
    track.stintHeldGaps = in.readLong();
    track.stintHeld = in.readLong();
    return track;
  }
}
