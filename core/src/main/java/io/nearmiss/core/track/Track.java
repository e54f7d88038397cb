package io.nearmiss.core.track;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.estimate.Estimate;
import io.nearmiss.core.estimate.Estimator;
import io.nearmiss.core.pose.PoseQueue;
import io.nearmiss.core.pose.ReadingFormat;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.rules.FilterState;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.schemas.StatusType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of one body. It changes only through its own methods, which keep these
 * true:
 *
 * <ul>
 *   <li>The waiting poses are in order of time.
 *   <li>The body's sweeps lie end to end, and the next one starts at {@link #sweptTo}.
 *   <li>Every pose that was used is counted in exactly one {@link PresenceInterval}.
 * </ul>
 */
public final class Track {
  private final String body;

  /** Poses that wait for older ones to arrive, oldest first. */
  private final Deque<ReceivedPose> waiting = new ArrayDeque<>(0);

  private @Nullable Fix newest;
  private boolean moving;

  /** The status, if any, which has said that the body is not watched, and has yet to be ended. */
  private @Nullable StatusType doubt;

  private Reception reception = new Reception();
  private @Nullable Smoothing smoothing;
  private @Nullable Estimator estimator;
  private @Nullable Hindsight hindsight;

  private long sweptTo;
  private @Nullable FilterState sweptState;
  private Transform sweptPose = Transform.IDENTITY;

  /**
   * The body's shape at {@link #sweptPose}, and the box around it there. They are not stored: the
   * first sweep after a restore makes them again from the scene.
   */
  private @Nullable TransformedShape shape;

  private @Nullable Bounds shapeBounds;

  private PresenceCounts presence = new PresenceCounts();

  public Track(String body) {
    this.body = body;
  }

  String body() {
    return body;
  }

  /** Whether the body has been found and not lost since. */
  public boolean isPresent() {
    return newest != null;
  }

  /** Reads a little of each part that the next pose will need. The result means nothing. */
  public long prefetch() {
    if (newest == null || shape == null || shapeBounds == null || sweptState == null) {
      return 0;
    }
    return Double.doubleToRawLongBits(
            newest.pose().x()
                + shapeBounds.maxZ()
                + sweptState.speed()
                + presence.prefetch()
                + shape.shape().reach())
        + body.length()
        + waiting.size()
        + reception.rejectedInARow();
  }

  /** The newest fix, or null while the body is absent. */
  @Nullable Fix newest() {
    return newest;
  }

  /** The time of the newest accepted pose, be it a fix, held back or left out. */
  long newestAccepted() {
    if (hindsight != null) {
      return hindsight.newestTime();
    }
    return newest == null ? Long.MIN_VALUE : newest.time();
  }

  /** Whether a pose says again what the newest accepted one said. */
  boolean isRepeatedBy(ReceivedPose pose) {
    if (hindsight == null) {
      return newest != null && newest.isRepeatedBy(pose);
    }
    ReceivedPose last = hindsight.newest();
    return pose.repeats(last.time(), last.transform(), last.site(), last.model(), last.group());
  }

  /** Whether the body was on the move at its newest pose. */
  boolean isMoving() {
    return moving;
  }

  /** How long the body stays in view after its newest fix. */
  long hold(Model model) {
    return model.holdsOnlyAtRest() && moving ? 0 : model.hold();
  }

  /** Null unless the body's model states noise. */
  @Nullable Hindsight hindsight() {
    return hindsight;
  }

  void hindsight(@Nullable Hindsight other) {
    hindsight = other;
  }

  Reception reception() {
    return reception;
  }

  @Nullable StatusType doubt() {
    return doubt;
  }

  void doubt(StatusType cause) {
    doubt = cause;
  }

  /** Forgets what spoke against the body's feed. */
  void trust() {
    doubt = null;
    reception.accepted();
  }

  /** Where the next sweep starts: at the newest pose, or further into its hold. */
  long sweptTo() {
    return sweptTo;
  }

  /** The state in which the last sweep ended, if the next one follows it on the same site. */
  @Nullable FilterState sweptState() {
    return sweptState;
  }

  /** The pose at which the last sweep ended. */
  Transform sweptPose() {
    return sweptPose;
  }

  /** Puts a pose among those that wait, after any of the same time. */
  void enqueue(ReceivedPose pose) {
    Deque<ReceivedPose> newer = new ArrayDeque<>(0);
    while (!waiting.isEmpty() && waiting.getLast().time() > pose.time()) {
      newer.addFirst(waiting.removeLast());
    }
    waiting.addLast(pose);
    waiting.addAll(newer);
  }

  /** The time of the oldest waiting pose, or {@code Long.MAX_VALUE} if none waits. */
  long oldestWaiting() {
    return waiting.isEmpty() ? Long.MAX_VALUE : waiting.getFirst().time();
  }

  long newestWaiting() {
    return waiting.getLast().time();
  }

  /** Takes the oldest waiting pose, if it is no later than the given time. */
  @Nullable ReceivedPose dequeueUpTo(long time) {
    return oldestWaiting() <= time ? waiting.pollFirst() : null;
  }

  /** Fits a line through this pose and the recent ones, or through it alone if {@code afresh}. */
  Fit smooth(long time, Transform pose, long window, boolean afresh) {
    if (window == 0) {
      smoothing = null;
      return Fit.exact(pose);
    }
    if (smoothing == null || afresh) {
      smoothing = new Smoothing();
    }
    return smoothing.add(time, pose, window);
  }

  /** Estimates where the body was, from this pose alone if {@code afresh}. Null with no noise. */
  @Nullable Estimate estimate(ReceivedPose pose, PoseQueue later, double noise, boolean afresh) {
    if (noise == 0) {
      estimator = null;
      return null;
    }
    if (estimator == null || afresh || !estimator.hasNoise(noise)) {
      estimator = new Estimator(noise, pose);
    }
    return estimator.next(pose, later);
  }

  /** Makes a fix the newest. The time before it must have been swept, or given up as absent. */
  void arriveAt(Fix fix, boolean onTheMove) {
    if (newest == null) {
      presence = presence.afresh();
    }
    presence.countPose(fix);
    trust();
    moving = onTheMove;
    newest = fix;
    sweptTo = fix.time();
  }

  /** Replaces the newest fix by the same one as a new scene sees it. */
  void carryOver(Fix fix, boolean moved) {
    newest = fix;
    smoothing = moved ? null : smoothing;
  }

  void lose() {
    newest = null;
    doubt = null;
    hindsight = hindsight == null || hindsight.oldest() == Long.MAX_VALUE ? null : hindsight;
  }

  /** Moves the body's shape through a step, and returns the box around it at both ends. */
  Bounds sweep(Shape modelShape, FilterState state, Step step) {
    Bounds start = shapeBounds;
    // Shapes are compared by identity, since comparing two hulls point by point would be slow.
    @SuppressWarnings("ReferenceEquality")
    TransformedShape posed =
        shape != null && shape.shape() == modelShape ? shape : new TransformedShape(modelShape);
    if (start == null || !posed.equals(shape) || !sweptPose.equals(step.from())) {
      posed.setPose(step.from());
      start = Bounds.of(posed);
    }
    posed.setPose(step.to());
    shape = posed;
    shapeBounds = Bounds.of(posed);
    sweptTo = step.end();
    sweptState = step.ending() == Sweep.Ending.GOES_ON ? state : null;
    sweptPose = step.to();
    return start.union(shapeBounds);
  }

  /** Lets time pass with no sweep. The last sweep must have ended the body's presence. */
  void skipTo(long time) {
    sweptTo = time;
  }

  /** Counts a pose that was used, but made no fix. */
  void countLeftOut() {
    presence.countPose(requireNonNull(newest));
  }

  void countOutlier() {
    presence.countOutlier();
  }

  void countRepeat() {
    presence.countRepeat();
  }

  /** Counts a hold that lasted until the next pose. */
  void countHold(long duration, boolean overMaxGap) {
    presence.countHold(duration, overMaxGap);
  }

  /** The presence interval of the newest fix, up to where the sweeps have got to. */
  @Nullable PresenceInterval presenceSoFar() {
    return newest == null ? null : presence.toInterval(body, newest, sweptTo);
  }

  PresenceInterval endPresence() {
    PresenceInterval ended = requireNonNull(presenceSoFar());
    presence = new PresenceCounts();
    return ended;
  }

  public void writeTo(DataOutput out) throws IOException {
    Fields.writeName(out, body);
    out.writeInt(waiting.size());
    for (ReceivedPose pose : waiting) {
      ReadingFormat.writePose(pose, out);
    }
    Fields.writeOptional(out, newest, Fix::writeTo);
    Fields.writeOptional(out, smoothing, Smoothing::writeTo);
    Fields.writeOptional(out, sweptState, FilterState::writeTo);
    Fields.writeTransform(out, sweptPose);
    out.writeLong(sweptTo);
    presence.writeTo(out);
    out.writeBoolean(moving);
    Fields.writeName(out, doubt == null ? "" : doubt.name());
    reception.writeTo(out);
    Fields.writeOptional(out, estimator, Estimator::writeTo);
    Fields.writeOptional(out, hindsight, Hindsight::writeTo);
  }

  public static Track readFrom(DataInput in, int version) throws IOException {
    Track track = new Track(Fields.readName(in));
    for (int left = in.readInt(); left > 0; left--) {
      track.waiting.add(ReadingFormat.readPose(in));
    }
    track.newest = Fields.readOptional(in, each -> Fix.readFrom(each, version));
    track.smoothing = Fields.readOptional(in, each -> Smoothing.readFrom(each, version));
    track.sweptState = Fields.readOptional(in, FilterState::readFrom);
    track.sweptPose = Fields.readTransform(in);
    track.sweptTo = in.readLong();
    track.presence = PresenceCounts.readFrom(in, version);
    if (version >= 2) {
      track.moving = in.readBoolean();
      String doubt = Fields.readName(in);
      track.doubt = doubt.isEmpty() ? null : StatusType.valueOf(doubt);
      track.reception = Reception.readFrom(in);
      track.estimator = Fields.readOptional(in, Estimator::readFrom);
      track.hindsight = Fields.readOptional(in, Hindsight::readFrom);
    }
    return track;
  }
}
