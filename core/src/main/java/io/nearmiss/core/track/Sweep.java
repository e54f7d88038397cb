package io.nearmiss.core.track;

import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.readTransform;
import static io.nearmiss.core.binary.Fields.writeName;
import static io.nearmiss.core.binary.Fields.writeTransform;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.rules.FilterState;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Transform;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One body's steady motion over a stretch of time. A body's sweeps tile the time in which it is
 * present, and each knows how the one before it ended, so that any two sweeps can tell by
 * themselves whether an encounter may reach into their common time.
 *
 * @param era the number of the era that holds it, in whose scene its states are meant
 * @param uncertainty the standard deviation of its positions along an axis; 0 if they are exact
 * @param before the state just before {@code start}; null if the body was not on the site
 * @param leapFrom the pose just before {@code start}, if the body leapt or changed its shape then
 * @param echo marks the copy of a leaping sweep whose bounds are those of the place that it left,
 *     which tells the neighbours there
 */
public record Sweep(
    int era,
    String body,
    String site,
    long start,
    long end,
    Ending ending,
    Transform from,
    Transform to,
    FilterState state,
    boolean held,
    float uncertainty,
    @Nullable FilterState before,
    @Nullable Transform leapFrom,
    boolean echo,
    Bounds bounds) {

  // The stored form's flags. Usually the state before differs in its speed alone.
  private static final int HELD = 1;
  private static final int ECHO = 2;
  private static final int LEAPS = 4;
  private static final int SPEED_BEFORE = 8;
  private static final int STATE_BEFORE = 16;
  private static final int VELOCITY_BEFORE = 32;
  private static final int UNCERTAIN = 128;

  /** What becomes of the body at the sweep's end. The order is part of the stored format. */
  public enum Ending {
    /** Its next sweep takes over at that moment. */
    GOES_ON,
    /** From that moment it is on another site. */
    LEAVES,
    /** That moment is its last. */
    VANISHES,
    /** From that moment it is watched in the next era. */
    RECONFIGURED;

    private static final Ending[] ALL = values();

    @SuppressWarnings("EnumOrdinal") // The order is fixed; see above.
    public void writeTo(DataOutput out) throws IOException {
      out.writeByte(ordinal());
    }

    public static Ending readFrom(DataInput in) throws IOException {
      return ALL[in.readByte()];
    }
  }

  /** An obstacle, as a body that has always stood still. */
  public static Sweep ofObstacle(int era, Obstacle obstacle, int collider, Bounds bounds) {
    Transform pose = obstacle.volume().placement();
    FilterState state = new FilterState(collider, "", 0, List.of());
    return new Sweep(
        era,
        obstacle.id(),
        "",
        Long.MIN_VALUE,
        Long.MAX_VALUE,
        Ending.GOES_ON,
        pose,
        pose,
        state,
        false,
        0,
        state,
        null,
        false,
        bounds);
  }

  /** The last microsecond that belongs to this sweep. */
  public long lastMoment() {
    return ending == Ending.VANISHES ? end : end - 1;
  }

  /** The pose at a time from {@code start} to {@code end}; at those two, exactly the stored one. */
  public Transform poseAt(long time) {
    if (time == start || from.equals(to)) {
      return from;
    }
    return Transform.interpolate(from, to, (double) (time - start) / (double) (end - start));
  }

  public @Nullable FilterState stateBefore(long time) {
    return time == start ? before : state;
  }

  public Transform poseBefore(long time) {
    return time == start && leapFrom != null ? leapFrom : poseAt(time);
  }

  /** The standard deviation of the distance to another sweep. */
  public double uncertaintyWith(Sweep other) {
    return Math.sqrt(
        (double) uncertainty * uncertainty + (double) other.uncertainty * other.uncertainty);
  }

  public boolean leapsAt(long time) {
    return time == start && leapFrom != null;
  }

  /** A part of a sweep in which the body stands still. */
  Sweep part(long partStart, long partEnd) {
    boolean first = partStart == start;
    return new Sweep(
        era,
        body,
        site,
        partStart,
        partEnd,
        partEnd == end ? ending : Ending.GOES_ON,
        from,
        to,
        state,
        held,
        uncertainty,
        first ? before : state,
        first ? leapFrom : null,
        echo,
        bounds);
  }

  Sweep echoIn(Bounds placeLeft) {
    return new Sweep(
        era,
        body,
        site,
        start,
        end,
        ending,
        from,
        to,
        state,
        held,
        uncertainty,
        before,
        leapFrom,
        true,
        placeLeft);
  }

  /** Sweeps are sent between the stages, and stored, as bytes. */
  public static Packer<Sweep> packer() {
    return new Packer<>(Sweep::writeTo, Sweep::readFrom);
  }

  private void writeTo(DataOutput out) throws IOException {
    int paddedCollider = echo && before != null ? before.collider() : state.collider();
    new SweepHeader(era, site, start, lastMoment(), paddedCollider, bounds).writeTo(out);
    boolean alike = before != null && before.equalsButForSpeed(state);
    boolean turned = before != null && alike && !before.velocity().equals(state.velocity());
    out.writeByte(
        (turned ? VELOCITY_BEFORE : 0)
            | (held ? HELD : 0)
            | (uncertainty > 0 ? UNCERTAIN : 0)
            | (echo ? ECHO : 0)
            | (leapFrom != null ? LEAPS : 0)
            | (before == null ? 0 : alike ? SPEED_BEFORE : STATE_BEFORE));
    ending.writeTo(out);
    state.writeTo(out);
    writeName(out, body);
    writeTransform(out, from);
    writeTransform(out, to);
    if (uncertainty > 0) {
      out.writeFloat(uncertainty);
    }
    if (before != null && alike) {
      out.writeDouble(before.speed());
      if (turned) {
        Fields.writeVector(out, before.velocity());
      }
    } else if (before != null) {
      before.writeTo(out);
    }
    if (leapFrom != null) {
      writeTransform(out, leapFrom);
    }
  }

  private static Sweep readFrom(DataInput in) throws IOException {
    SweepHeader header = SweepHeader.readFrom(in);
    int flags = in.readByte();
    Ending ending = Ending.readFrom(in);
    FilterState state = FilterState.readFrom(in);
    return new Sweep(
        header.era(),
        readName(in),
        header.site(),
        header.start(),
        ending == Ending.VANISHES ? header.lastMoment() : header.lastMoment() + 1,
        ending,
        readTransform(in),
        readTransform(in),
        state,
        (flags & HELD) != 0,
        (flags & UNCERTAIN) != 0 ? in.readFloat() : 0,
        (flags & SPEED_BEFORE) != 0
            ? readAlike(in, state, flags)
            : (flags & STATE_BEFORE) != 0 ? FilterState.readFrom(in) : null,
        (flags & LEAPS) != 0 ? readTransform(in) : null,
        (flags & ECHO) != 0,
        header.bounds());
  }

  private static FilterState readAlike(DataInput in, FilterState state, int flags)
      throws IOException {
    FilterState before = state.withSpeed(in.readDouble());
    return (flags & VELOCITY_BEFORE) == 0 ? before : before.withVelocity(Fields.readVector(in));
  }
}
