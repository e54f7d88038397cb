package io.nearmiss.job.kafka;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.avro.ForeignPoses;
import io.nearmiss.formats.avro.Framing;
import io.nearmiss.formats.avro.PoseBinary;
import io.nearmiss.formats.decode.JsonPoses;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.RejectionReason;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Reads a record of a pose topic in any framing, and checks nothing about the pose. It throws only
 * when the schema registry cannot be asked. One per thread.
 */
public final class PoseParser {
  /** The longest value that is read. */
  public static final int MAX_RECORD_BYTES = 512 * 1024;

  private static final Schema OURS = Pose.getClassSchema();
  private static final String GUID_HEADER = "__value_schema_id";
  private static final int GUID_HEADER_LENGTH = 17;

  private interface BinaryForm {
    Reading decode(byte[] value, int start, RecordSource source);
  }

  /** An id or a GUID. In a registry with contexts, its meaning depends on the topic. */
  private record Registered(Object id, String topic) {}

  private final Framing usual = Framing.singleObject(OURS);
  private final @Nullable SchemaRegistry registry;
  private final JsonPoses json;
  private final Map<Long, BinaryForm> byFingerprint = new HashMap<>();
  private final Map<Registered, BinaryForm> byRegistryKey = new HashMap<>();

  public PoseParser(KafkaConnection kafka, JsonPoses json) {
    this.registry = kafka.registry();
    this.json = json;
    for (Schema schema : kafka.poseSchemas()) {
      byFingerprint.put(SchemaNormalization.parsingFingerprint64(schema), formOf(schema));
    }
  }

  public Reading parse(ConsumerRecord<byte[], byte[]> read) {
    byte[] value = read.value();
    RecordSource source =
        new RecordSource(
            read.topic(),
            read.partition(),
            read.offset(),
            read.key(),
            value,
            PoseDecoder.arrival(read) * 1_000);
    if (value == null) {
      return new Unusable(source, RejectionReason.TOMBSTONE, "the record has no value");
    }
    if (value.length > MAX_RECORD_BYTES) {
      return new Unusable(
          source,
          RejectionReason.TOO_LARGE,
          "the value has %d bytes; the limit is %d".formatted(value.length, MAX_RECORD_BYTES));
    }
    try {
      return usual.starts(value)
          ? PoseBinary.decode(value, Framing.SINGLE_OBJECT_LENGTH, source)
          : parseUnusual(read, value, source);
    } catch (AvroRuntimeException e) {
      return new Unusable(
          source, RejectionReason.UNDECODABLE, "it is not an Avro pose: " + Framing.firstLine(e));
    }
  }

  private Reading parseUnusual(
      ConsumerRecord<byte[], byte[]> read, byte[] value, RecordSource source) {
    Unusable rejected = PoseRecords.rejectionIn(read, source);
    if (rejected != null) {
      return rejected;
    }
    UUID guid = guidIn(read.headers().lastHeader(GUID_HEADER));
    if (guid != null) {
      return registered(new Registered(guid, read.topic())).decode(value, 0, source);
    }
    if (Framing.isConfluent(value)) {
      return registered(new Registered(Framing.schemaId(value), read.topic()))
          .decode(value, Framing.CONFLUENT_LENGTH, source);
    }
    if (Framing.isSingleObject(value)) {
      long fingerprint = Framing.fingerprint(value);
      BinaryForm form = byFingerprint.get(fingerprint);
      if (form == null) {
        form =
            unknown(
                "its schema, with the fingerprint %016x, is not known; give it with --pose-schema"
                    .formatted(fingerprint));
      }
      return form.decode(value, Framing.SINGLE_OBJECT_LENGTH, source);
    }
    return json.decode(value, source);
  }

  private BinaryForm registered(Registered key) {
    BinaryForm form = byRegistryKey.get(key);
    if (form != null) {
      return form;
    }
    if (registry == null) {
      return unknown(
          "it is in Confluent framing, with schema " + key.id() + "; give --schema-registry");
    }
    SchemaRegistry.Answer answer = registry.schema(key.id(), key.topic());
    if (answer instanceof SchemaRegistry.None none) {
      return unknown("its schema " + key.id() + " " + none.why());
    }
    form =
        answer instanceof SchemaRegistry.Avro avro
            ? formOf(avro.schema())
            : (value, start, source) ->
                json.decode(Arrays.copyOfRange(value, start, value.length), source);
    byRegistryKey.put(key, form);
    return form;
  }

  private static BinaryForm formOf(Schema writer) {
    if (writer.equals(OURS)) {
      return PoseBinary::decode;
    }
    try {
      return new ForeignPoses(writer)::decode;
    } catch (AvroRuntimeException e) {
      return unknown(writer.getFullName() + " gives no pose: " + e.getMessage());
    }
  }

  private static BinaryForm unknown(String detail) {
    return (value, start, source) -> new Unusable(source, RejectionReason.UNKNOWN_SCHEMA, detail);
  }

  private static @Nullable UUID guidIn(@Nullable Header header) {
    byte[] bytes = header == null ? null : header.value();
    if (bytes == null || bytes.length != GUID_HEADER_LENGTH || bytes[0] != 1) {
      return null;
    }
    ByteBuffer guid = ByteBuffer.wrap(bytes);
    return new UUID(guid.getLong(1), guid.getLong(1 + Long.BYTES));
  }
}
