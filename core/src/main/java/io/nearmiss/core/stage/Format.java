package io.nearmiss.core.stage;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.binary.Packer.Reader;
import io.nearmiss.core.binary.Packer.Writer;
import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.era.Era;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReadingFormat;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.avro.specific.SpecificRecord;

/**
 * The binary form of one type in shuffles and checkpoints.
 *
 * <p>Checkpoints record a format by name and version. To change a layout, add a format with the
 * same name and the next version, and keep the old one, with its reader, in {@link #ALL}.
 */
public record Format<T>(
    String name,
    int version,
    Class<?> type,
    Writer<T> writer,
    Reader<T> reader,
    UnaryOperator<T> copier) {

  public static final Format<Reading> READING =
      immutable("reading", Reading.class, ReadingFormat::write, ReadingFormat::read);
  public static final Format<ReceivedPose> POSE =
      immutable("pose", ReceivedPose.class, ReadingFormat::writePose, ReadingFormat::readPose);
  public static final Format<CellSweep> CELL_SWEEP =
      immutable("cell-sweep", CellSweep.class, CellSweep::writeTo, CellSweep::readFrom);
  public static final Format<Span> SPAN =
      immutable("span", Span.class, Span::writeTo, Span::readFrom);
  public static final Format<PresenceInterval> PRESENCE =
      immutable(
          "stint", PresenceInterval.class, PresenceInterval::writeTo, PresenceInterval::readFrom);
  public static final Format<Event> EVENT = avro("event", Event.class, WireFormat.EVENTS);
  public static final Format<Status> STATUS = avro("status", Status.class, WireFormat.STATUS);
  public static final Format<Rejection> REJECTION =
      avro("rejection", Rejection.class, WireFormat.REJECTIONS);

  public static final Format<Era> ERA = immutable("era", Era.class, Era::writeTo, Era::readFrom);
  public static final Format<StateWithTimer<Track>> TRACK =
      state("track", Track::writeTo, Track::readFrom, viaBytes(Track::writeTo, Track::readFrom));
  public static final Format<StateWithTimer<RecentSweeps>> CELL =
      state("cell", RecentSweeps::writeTo, RecentSweeps::readFrom, RecentSweeps::copy);
  public static final Format<StateWithTimer<PairHistory>> PAIR =
      state(
          "pair",
          PairHistory::writeTo,
          PairHistory::readFrom,
          viaBytes(PairHistory::writeTo, PairHistory::readFrom));

  private static final List<Format<?>> ALL =
      List.of(
          READING,
          POSE,
          CELL_SWEEP,
          SPAN,
          PRESENCE,
          EVENT,
          STATUS,
          REJECTION,
          ERA,
          TRACK,
          CELL,
          PAIR);

  @SuppressWarnings("unchecked") // A name belongs to one type for good.
  public static <T> Format<T> of(String name, int version) {
    for (Format<?> format : ALL) {
      if (format.name.equals(name) && format.version == version) {
        return (Format<T>) format;
      }
    }
    throw new IllegalStateException(
        "the saved state holds version "
            + version
            + " of the format '"
            + name
            + "', which only a later release of nearmiss can read");
  }

  private static <T> Format<T> immutable(
      String name, Class<T> type, Writer<T> writer, Reader<T> reader) {
    return new Format<>(name, 1, type, writer, reader, UnaryOperator.identity());
  }

  // No operator changes a record once it is emitted.
  private static <T extends SpecificRecord> Format<T> avro(
      String name, Class<T> type, WireFormat<T> wire) {
    return immutable(
        name,
        type,
        (record, out) -> Fields.writeBytes(out, wire.encode(record)),
        in -> wire.decode(requireNonNull(Fields.readBytes(in))));
  }

  private static <S> Format<StateWithTimer<S>> state(
      String name, Writer<S> writer, Reader<S> reader, Function<S, S> copier) {
    return new Format<>(
        name,
        1,
        StateWithTimer.class,
        (stored, out) -> {
          writer.write(stored.state, out);
          out.writeLong(stored.timer);
        },
        in -> new StateWithTimer<>(reader.read(in), in.readLong()),
        stored -> new StateWithTimer<>(copier.apply(stored.state), stored.timer));
  }

  private static <S> UnaryOperator<S> viaBytes(Writer<S> writer, Reader<S> reader) {
    return state -> {
      Packer<S> packer = new Packer<>(writer, reader);
      return packer.unpack(packer.pack(state), 0);
    };
  }
}
