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
import io.nearmiss.core.track.Sighting;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.avro.specific.SpecificRecord;

/**
 * The binary form of one type in shuffles and checkpoints.
 *
 * <p>Checkpoints record a format by name and version. To change a stored layout, raise its version
 * here, and have its reader tell the versions apart. Records in a shuffle are never stored, so
 * their layouts may change freely.
 */
public record Format<T>(
    String name,
    int version,
    Class<?> type,
    Writer<T> writer,
    VersionedReader<T> versionedReader,
    UnaryOperator<T> copier) {
  /** Reads any version of a format, from 1 to the current one. */
  public interface VersionedReader<T> {
    T read(DataInput in, int version) throws IOException;
  }

  public static final Format<Reading> READING =
      immutable("reading", Reading.class, ReadingFormat::write, ReadingFormat::read);
  public static final Format<ReceivedPose> POSE =
      immutable("pose", ReceivedPose.class, ReadingFormat::writePose, ReadingFormat::readPose);
  public static final Format<CellSweep> CELL_SWEEP =
      immutable("cell-sweep", CellSweep.class, CellSweep::writeTo, CellSweep::readFrom);
  public static final Format<Span> SPAN =
      new Format<>("span", 2, Span.class, Span::writeTo, Span::readFrom, UnaryOperator.identity());
  public static final Format<PresenceInterval> PRESENCE =
      immutable(
          "presence",
          PresenceInterval.class,
          PresenceInterval::writeTo,
          PresenceInterval::readFrom);
  public static final Format<Sighting> SIGHTING =
      immutable("sighting", Sighting.class, Sighting::writeTo, Sighting::readFrom);
  public static final Format<Event> EVENT = avro("event", Event.class, WireFormat.EVENTS);
  public static final Format<Status> STATUS = avro("status", Status.class, WireFormat.STATUS);
  public static final Format<Rejection> REJECTION =
      avro("rejection", Rejection.class, WireFormat.REJECTIONS);

  public static final Format<Era> ERA =
      new Format<>("era", 2, Era.class, Era::writeTo, Era::readFrom, UnaryOperator.identity());
  public static final Format<StateWithTimer<Track>> TRACK =
      state("track", 2, Track::writeTo, Track::readFrom);
  public static final Format<StateWithTimer<RecentSweeps>> CELL =
      state("cell", 2, RecentSweeps::writeTo, RecentSweeps::readFrom, RecentSweeps::copy);
  public static final Format<StateWithTimer<PairHistory>> PAIR =
      state("pair", 2, PairHistory::writeTo, PairHistory::readFrom);

  private static final List<Format<?>> ALL =
      List.of(
          READING,
          POSE,
          CELL_SWEEP,
          SPAN,
          PRESENCE,
          SIGHTING,
          EVENT,
          STATUS,
          REJECTION,
          ERA,
          TRACK,
          CELL,
          PAIR);

  /** The format that a checkpoint names. One of an earlier version serves only for reading. */
  @SuppressWarnings("unchecked") // A name belongs to one type for good.
  public static <T> Format<T> of(String name, int version) {
    for (Format<?> format : ALL) {
      if (format.name.equals(name) && version <= format.version) {
        return ((Format<T>) format).inVersion(version);
      }
    }
    throw new IllegalStateException(
        "the saved state holds version "
            + version
            + " of the format '"
            + name
            + "', which only a later release of nearmiss can read");
  }

  public T read(DataInput in) throws IOException {
    return versionedReader.read(in, version);
  }

  public Packer<T> packer() {
    return new Packer<>(writer, this::read);
  }

  private Format<T> inVersion(int stored) {
    return new Format<>(name, stored, type, writer, versionedReader, copier);
  }

  private static <T> Format<T> immutable(
      String name, Class<T> type, Writer<T> writer, Reader<T> reader) {
    return new Format<>(
        name, 1, type, writer, (in, version) -> reader.read(in), UnaryOperator.identity());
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

  /** A state that is small enough to be copied by writing and reading it. */
  private static <S> Format<StateWithTimer<S>> state(
      String name, int version, Writer<S> writer, VersionedReader<S> reader) {
    return state(
        name,
        version,
        writer,
        reader,
        state -> {
          Packer<S> packer = new Packer<>(writer, in -> reader.read(in, version));
          return packer.unpack(packer.pack(state), 0);
        });
  }

  private static <S> Format<StateWithTimer<S>> state(
      String name,
      int version,
      Writer<S> writer,
      VersionedReader<S> reader,
      UnaryOperator<S> copier) {
    return new Format<>(
        name,
        version,
        StateWithTimer.class,
        (stored, out) -> {
          writer.write(stored.state, out);
          out.writeLong(stored.timer);
        },
        (in, storedVersion) -> new StateWithTimer<>(reader.read(in, storedVersion), in.readLong()),
        stored -> new StateWithTimer<>(copier.apply(stored.state), stored.timer));
  }
}
