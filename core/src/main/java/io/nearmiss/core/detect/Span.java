package io.nearmiss.core.detect;

import static io.nearmiss.core.binary.Fields.readClearance;
import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.readTransform;
import static io.nearmiss.core.binary.Fields.writeClearance;
import static io.nearmiss.core.binary.Fields.writeName;
import static io.nearmiss.core.binary.Fields.writeTransform;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.track.Sweep.Ending;
import io.nearmiss.geometry.Approach;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The common time of two sweeps, in which the pair is near, or an encounter may be going on.
 *
 * <p>A pair's spans come from different cells and can overtake each other. {@code handsOver} on one
 * and {@code takesOver} on the next are the same function of the moment between them, so each knows
 * whether the other exists.
 *
 * @param era that of both sweeps
 * @param ending that of the sweep which ends first
 * @param threshold null if the pair is not watched; such a span only ends what came before it
 * @param uncertainty the standard deviation of the pair's distance; 0 if both poses are exact
 * @param closingIfInstant the closing speed in a span of no length, whose legs cannot tell it
 * @param takesOver whether, just before {@code start}, the pair was within threshold + hysteresis
 * @param handsOver whether it is so just before {@code end}, and both bodies stay on the site
 * @param projection null but in the spans of warnings, which form chains of their own. Their
 *     threshold is the warning's limit, and they hand over while a warning would last.
 */
public record Span(
    int era,
    Leg a,
    Leg b,
    String site,
    long start,
    long end,
    Ending ending,
    @Nullable Clearance threshold,
    boolean held,
    double uncertainty,
    double closingIfInstant,
    boolean takesOver,
    boolean handsOver,
    @Nullable Projection projection) {

  /** One party's motion from the span's start to its end. */
  public record Leg(String id, int collider, Transform from, Transform to) {
    private void writeTo(DataOutput out) throws IOException {
      writeName(out, id);
      out.writeInt(collider);
      writeTransform(out, from);
      writeTransform(out, to);
    }

    private static Leg readFrom(DataInput in) throws IOException {
      return new Leg(readName(in), in.readInt(), readTransform(in), readTransform(in));
    }
  }

  /** Points an approach at the motions of two legs. */
  public static void aim(Approach approach, PairRules rules, Leg a, Leg b) {
    aim(approach, rules, a, b, Vector3.ZERO);
  }

  /**
   * The same, for questions that look ahead.
   *
   * @param travel the furthest that they carry b on, as a sees it
   */
  public static void aim(Approach approach, PairRules rules, Leg a, Leg b, Vector3 travel) {
    approach.set(
        shapeMet(rules, a, b, travel),
        a.from,
        a.to,
        shapeMet(rules, b, a, travel.times(-1)),
        b.from,
        b.to);
  }

  /** A body's shape, or as much of an obstacle as can matter to the other party. */
  private static Shape shapeMet(PairRules rules, Leg leg, Leg other, Vector3 ahead) {
    Collider collider = rules.collider(leg.collider);
    Obstacle obstacle = collider.obstacle();
    return obstacle == null
        ? collider.shape()
        : obstacle
            .volume()
            .near(rules.collider(other.collider).shape(), other.from, other.to, ahead);
  }

  /** The pair as one key. Ids hold no control characters, so it is unambiguous. */
  public String pair() {
    return projection == null ? a.id + '\n' + b.id : a.id + '\n' + b.id + "\nwarning";
  }

  /** The microsecond, within the span, that is nearest to a fraction of it. */
  public long timeAt(double fraction) {
    long last = ending == Ending.VANISHES ? end : end - 1;
    return Math.min(last, start + Math.round(fraction * (double) (end - start)));
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(era);
    a.writeTo(out);
    b.writeTo(out);
    writeName(out, site);
    out.writeLong(start);
    out.writeLong(end);
    ending.writeTo(out);
    out.writeBoolean(threshold != null);
    if (threshold != null) {
      writeClearance(out, threshold);
    }
    out.writeBoolean(held);
    out.writeDouble(uncertainty);
    out.writeDouble(closingIfInstant);
    out.writeBoolean(takesOver);
    out.writeBoolean(handsOver);
    Fields.writeOptional(out, projection, Projection::writeTo);
  }

  public static Span readFrom(DataInput in, int version) throws IOException {
    return new Span(
        in.readInt(),
        Leg.readFrom(in),
        Leg.readFrom(in),
        readName(in),
        in.readLong(),
        in.readLong(),
        Ending.readFrom(in),
        in.readBoolean() ? readClearance(in) : null,
        in.readBoolean(),
        version == 1 ? 0 : in.readDouble(),
        in.readDouble(),
        in.readBoolean(),
        in.readBoolean(),
        version == 1 ? null : Fields.readOptional(in, Projection::readFrom));
  }
}
