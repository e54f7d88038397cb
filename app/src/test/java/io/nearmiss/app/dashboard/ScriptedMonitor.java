package io.nearmiss.app.dashboard;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Writes a monitor's topics as a test dictates, so that every figure on the page is known. */
final class ScriptedMonitor implements AutoCloseable {
  private final KafkaConnection kafka;
  private final Producer<byte[], byte[]> producer;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> beating;

  ScriptedMonitor(KafkaConnection kafka) {
    this.kafka = kafka;
    this.producer = kafka.newProducer();
    this.beating =
        timer.scheduleWithFixedDelay(
            () ->
                send(Samples.status(StatusType.HEARTBEAT, null, System.currentTimeMillis() / 1e3)),
            0,
            500,
            TimeUnit.MILLISECONDS);
  }

  void send(Event event) {
    send(kafka.topics().events(), WireFormat.EVENTS.encode(event));
  }

  void send(Status status) {
    send(kafka.topics().status(), WireFormat.STATUS.encode(status));
  }

  void accept(ReceivedPose pose) {
    send(kafka.topics().poses().get(0), WireFormat.POSES.encode(pose.toAvro()));
  }

  /** Publishes a pose, and then its rejection. */
  void reject(ReceivedPose pose, RejectionReason reason) {
    RecordMetadata at = send(kafka.topics().poses().get(0), WireFormat.POSES.encode(pose.toAvro()));
    RecordSource source = new RecordSource(at.topic(), at.partition(), at.offset(), null, null);
    Rejection rejection = pose.withSource(source).reject(reason, "why").toRejection();
    send(kafka.topics().rejected(), WireFormat.REJECTIONS.encode(rejection));
  }

  private RecordMetadata send(String topic, byte[] value) {
    try {
      return producer.send(new ProducerRecord<>(topic, 0, null, value)).get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    beating.cancel(false);
    timer.execute(producer::close);
    timer.shutdown();
  }
}
