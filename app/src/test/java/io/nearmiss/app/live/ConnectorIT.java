package io.nearmiss.app.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nearmiss.job.connector.PartitionReader;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.metrics.groups.InternalSourceReaderMetricGroup;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * What {@link PartitionReader} takes for granted of the connector's internals. If this fails after
 * an upgrade of Flink or the connector, poses could be passed over in silence.
 */
class ConnectorIT {
  @AutoClose private final TestTopics topics = new TestTopics();
  private final TopicPartition partition = new TopicPartition(topics.poseTopic(), 0);
  private final Thread task = Thread.currentThread();
  private final List<String> calls = new ArrayList<>();
  @AutoClose private PartitionReader<Long> reader;

  @Test
  void aPositionIsToldOnTheTasksThreadAfterItsRecordsAndIsSavedEvenWithNoRecord() {
    topics.kafka().createTopics();
    open(KafkaPartitionSplit.EARLIEST_OFFSET);
    pollUntil("reached 0");
    assertThat(savedOffset()).isZero();

    publish(3);
    pollUntil("reached 3");
    assertThat(calls).containsSubsequence("record 0", "record 1", "record 2", "reached 3");
    assertThat(calls.indexOf("reached 3")).isGreaterThan(calls.indexOf("record 2"));
    assertThat(savedOffset()).isEqualTo(3);
  }

  @Test
  void deletedRecordsAreToldOfWithAPollBeforeTheNextRecordOrPosition() throws Exception {
    publish(10);
    try (Admin admin = topics.kafka().newAdmin()) {
      admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(7))).all().get();
    }
    open(2);
    pollUntil("record 9");
    assertThat(calls).containsOnlyOnce("skipped 2 to 7").containsSequence("skipped 2 to 7", "poll");
    assertThat(calls)
        .filteredOn(call -> call.startsWith("record"))
        .containsExactly("record 7", "record 8", "record 9");
  }

  @Test
  void anOffsetPastTheEndIsToldOfToo() {
    publish(2);
    open(50);
    pollUntil("record 1");
    assertThat(calls).containsSubsequence("skipped 50 to 0", "record 0");
  }

  private void publish(int records) {
    topics.publish(Collections.nCopies(records, Couples.loner("a", Shift.START)), pose -> 0);
  }

  private long savedOffset() {
    return reader.snapshotState(1).get(0).getStartingOffset();
  }

  private void open(long offset) {
    Object metrics = InternalSourceReaderMetricGroup.mock(new UnregisteredMetricsGroup());
    SourceReaderContext context =
        stub(
            SourceReaderContext.class,
            name ->
                name.equals("metricGroup") ? metrics : name.equals("getIndexOfSubtask") ? 0 : null);
    reader =
        new PartitionReader<>(topics.kafka().consumerProperties(), context, new Recording()) {
          @Override
          public InputStatus pollNext(ReaderOutput<Long> output) throws Exception {
            calls.add("poll");
            return super.pollNext(output);
          }
        };
    reader.addSplits(List.of(new KafkaPartitionSplit(partition, offset)));
  }

  @SuppressWarnings("unchecked") // Nothing is ever collected.
  private void pollUntil(String call) {
    ReaderOutput<Long> output =
        stub(ReaderOutput.class, name -> stub(SourceOutput.class, inner -> null));
    await()
        .atMost(TestTopics.DEADLINE)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> reader.pollNext(output) != null && calls.contains(call));
  }

  private static <T> T stub(Class<T> type, Function<String, Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> answers.apply(method.getName())));
  }

  private final class Recording implements PartitionReader.Handler<Long> {
    @Override
    public void handle(
        TopicPartition from, ConsumerRecord<byte[], byte[]> read, SourceOutput<Long> output) {
      called("record " + read.offset());
    }

    @Override
    public void reached(Map<TopicPartition, Long> positions) {
      positions.values().forEach(position -> called("reached " + position));
    }

    @Override
    public void skipped(TopicPartition in, long from, long to) {
      called("skipped " + from + " to " + to);
    }

    private void called(String call) {
      assertThat(Thread.currentThread()).isSameAs(task);
      calls.add(call);
    }
  }
}
