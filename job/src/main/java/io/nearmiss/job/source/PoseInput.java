package io.nearmiss.job.source;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.job.flow.FlowTypes;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseDecoder;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Status;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.java.typeutils.EitherTypeInfo;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.SerializableSupplier;

/**
 * The live job's input.
 *
 * @param readings decoded, admitted and with watermarks
 * @param reports how the readers are getting on
 * @param missed a {@code MISSED} status for poses that were deleted before they were read
 */
public record PoseInput(
    DataStream<Reading> readings, DataStream<ReaderReport> reports, DataStream<Status> missed) {
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);

  /**
   * Adds the source to a job. It asks Kafka which topics these are, and where they end.
   *
   * @param fromLatest whether to pass over what the topics hold now, if there is no saved state
   * @param trustOffsets whether to accept saved state that was read from other topics
   */
  public static PoseInput add(
      StreamExecutionEnvironment environment,
      KafkaConnection kafka,
      SerializableSupplier<PoseDecoder> decoders,
      Duration lateness,
      boolean fromLatest,
      boolean trustOffsets) {
    PoseSource source = new PoseSource(kafka, decoders, lateness, start(kafka, fromLatest));
    SingleOutputStreamOperator<Reading> readings =
        environment
            .fromSource(
                source,
                WatermarkStrategy.noWatermarks(),
                "poses",
                new EitherTypeInfo<>(FlowTypes.READING, IntakeOperator.REPORTS.getTypeInfo()))
            .uid("poses")
            .transform(
                "intake", FlowTypes.READING, new IntakeOperator(kafka.inputIds(), trustOffsets))
            .uid("intake");
    return new PoseInput(
        readings,
        readings.getSideOutput(IntakeOperator.REPORTS),
        readings.getSideOutput(IntakeOperator.MISSED));
  }

  /** How long the source waits, by the wall clock, before it lets a burst move event time. */
  public static Duration patience(Duration lateness) {
    return lateness.compareTo(LEAST_PATIENCE) > 0 ? lateness : LEAST_PATIENCE;
  }

  /**
   * The connector's own "latest" is looked up afresh by each restart before the first checkpoint,
   * which would pass over the poses that came in between.
   */
  private static OffsetsInitializer start(KafkaConnection kafka, boolean fromLatest) {
    if (!fromLatest) {
      return OffsetsInitializer.earliest();
    }
    try (TopicReader topics = new TopicReader(kafka, kafka.topics().poses(), false)) {
      return OffsetsInitializer.offsets(topics.ends());
    }
  }
}
