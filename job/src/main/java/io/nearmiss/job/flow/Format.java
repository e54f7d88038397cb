package io.nearmiss.job.flow;

import static java.util.Objects.requireNonNull;

import io.nearmiss.job.binary.Fields;
import io.nearmiss.job.binary.Packer;
import io.nearmiss.job.binary.Packer.Reader;
import io.nearmiss.job.binary.Packer.Writer;
import io.nearmiss.job.detect.RecentSweeps;
import io.nearmiss.job.detect.Span;
import io.nearmiss.job.encounter.PairHistory;
import io.nearmiss.job.era.Era;
import io.nearmiss.job.pose.Reading;
import io.nearmiss.job.pose.ReadingFormat;
import io.nearmiss.job.pose.ReceivedPose;
import io.nearmiss.job.track.Stint;
import io.nearmiss.job.track.Track;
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
record Format<T>(
    String name,
    int version,
    Class<?> type,
    Writer<T> writer,
    Reader<T> reader,
    UnaryOperator<T> copier) {

  static final Format<Reading> READING =
      immutable("reading", Reading.class, ReadingFormat::write, ReadingFormat::read);
  static final Format<ReceivedPose> POSE =
      immutable("pose", ReceivedPose.class, ReadingFormat::writePose, ReadingFormat::readPose);
  static final Format<CellSweep> CELL_SWEEP =
      immutable("cell-sweep", CellSweep.class, CellSweep::writeTo, CellSweep::readFrom);
  static final Format<Span> SPAN = immutable("span", Span.class, Span::writeTo, Span::readFrom);
  static final Format<Stint> STINT =
      immutable("stint", Stint.class, Stint::writeTo, Stint::readFrom);
  static final Format<Event> EVENT = avro("event", Event.class, WireFormat.EVENTS);
  static final Format<Status> STATUS = avro("status", Status.class, WireFormat.STATUS);
  static final Format<Rejection> REJECTION =
      avro("rejection", Rejection.class, WireFormat.REJECTIONS);

  static final Format<Era> ERA = immutable("era", Era.class, Era::writeTo, Era::readFrom);
  static final Format<Alarmed<Track>> TRACK =
      state("track", Track::writeTo, Track::readFrom, viaBytes(Track::writeTo, Track::readFrom));
  static final Format<Alarmed<RecentSweeps>> CELL =
      state("cell", RecentSweeps::writeTo, RecentSweeps::readFrom, RecentSweeps::copy);
  static final Format<Alarmed<PairHistory>> PAIR =
      state(
          "pair",
          PairHistory::writeTo,
          PairHistory::readFrom,
          viaBytes(PairHistory::writeTo, PairHistory::readFrom));

  private static final List<Format<?>> ALL =
      List.of(
          READING, POSE, CELL_SWEEP, SPAN, STINT, EVENT, STATUS, REJECTION, ERA, TRACK, CELL, PAIR);

  @SuppressWarnings("unchecked") // A name belongs to one type for good.
  static <T> Format<T> of(String name, int version) {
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

  private static <S> Format<Alarmed<S>> state(
      String name, Writer<S> writer, Reader<S> reader, Function<S, S> copier) {
    return new Format<>(
        name,
        1,
        Alarmed.class,
        (held, out) -> {
          writer.write(held.state, out);
          out.writeLong(held.alarm);
        },
        in -> new Alarmed<>(reader.read(in), in.readLong()),
        held -> new Alarmed<>(copier.apply(held.state), held.alarm));
  }

  private static <S> UnaryOperator<S> viaBytes(Writer<S> writer, Reader<S> reader) {
    return state -> {
      Packer<S> packer = new Packer<>(writer, reader);
      return packer.unpack(packer.pack(state), 0);
    };
  }
}
