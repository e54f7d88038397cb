package io.nearmiss.app.live;

import static org.awaitility.Awaitility.await;

import io.nearmiss.core.text.Durations;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.job.live.LiveOptions;
import io.nearmiss.job.live.LiveSettings;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine;

/** One test's own topics, under a prefix that no other has. Use it from one thread. */
public final class TestTopics implements AutoCloseable {
  /** Generous, for a crowded machine: a test that passes never waits it out. */
  public static final Duration DEADLINE =
      Duration.ofSeconds(Long.getLong("nearmiss.deadline", 180));

  private record Followed(TopicReader reader, List<ConsumerRecord<byte[], byte[]>> read) {}

  private final List<String> options;
  private final KafkaConnection kafka;
  private final Map<String, Followed> followed = new HashMap<>();

  /** Topics on the suite's Kafka. They are created by whatever first needs them. */
  public TestTopics() {
    this(SuiteKafka.bootstrap());
  }

  /** Topics on a broker of the test's own, or with more Kafka options. */
  public TestTopics(String bootstrap, String... more) {
    String prefix = "test-" + UUID.randomUUID() + ".";
    options =
        Stream.concat(Stream.of("--kafka", bootstrap, "--topic-prefix", prefix), Stream.of(more))
            .toList();
    kafka =
        CommandLine.populateCommand(new KafkaOptions(), options.toArray(String[]::new)).connect();
  }

  public KafkaConnection kafka() {
    return kafka;
  }

  public String poseTopic() {
    return kafka.topics().poses().get(0);
  }

  /** These arguments, and then the options that choose the topics. */
  public String[] arguments(Object... first) {
    return Stream.concat(Stream.of(first).map(String::valueOf), options.stream())
        .toArray(String[]::new);
  }

  /** What {@code run} makes of these options. */
  public LiveSettings settings(Object... runOptions) {
    LiveOptions live = new LiveOptions();
    new CommandLine(live)
        .registerConverter(Duration.class, Durations::parse)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(arguments(runOptions));
    return live.settings();
  }

  /** Returns once the broker has them all. */
  public void publish(Iterable<Pose> poses) {
    kafka.createTopics();
    try (PosePublisher publisher = kafka.posePublisher()) {
      poses.forEach(publisher::publish);
      publisher.flush();
    }
  }

  /** The same, into partitions of the test's choice. */
  public void publish(List<Pose> poses, ToIntFunction<Pose> partition) {
    send(poses.stream().map(pose -> recordOf(pose, partition.applyAsInt(pose))).toList());
  }

  public ProducerRecord<byte[], byte[]> recordOf(Pose pose, int partition) {
    byte[] key = pose.getBody().getBytes(StandardCharsets.UTF_8);
    return new ProducerRecord<>(poseTopic(), partition, key, WireFormat.POSES.encode(pose));
  }

  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    kafka.createTopics();
    try (KafkaProducer<byte[], byte[]> producer = kafka.newProducer()) {
      for (var sent : records.stream().map(producer::send).toList()) {
        sent.get();
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Every committed event so far, repeats included. */
  public List<Event> events() {
    return decoded(kafka.topics().events(), kafka::decodeEvent);
  }

  public List<Status> statuses() {
    return decoded(kafka.topics().status(), kafka::decodeStatus);
  }

  public List<Rejection> rejections() {
    return decoded(kafka.topics().rejected(), kafka::decodeRejection);
  }

  /** Waits until this many different events have come, and returns all, repeats included. */
  public List<Event> awaitEvents(int count) {
    return awaitThat(this::events, events -> Shift.distinct(events).size() >= count);
  }

  /** Everything in a topic, up to its present end. */
  public List<ConsumerRecord<byte[], byte[]>> records(String topic) {
    Followed one =
        followed.computeIfAbsent(
            topic,
            name -> {
              kafka.createTopics(List.of(name));
              return new Followed(new TopicReader(kafka, List.of(name), true), new ArrayList<>());
            });
    Map<TopicPartition, Long> ends = one.reader().ends();
    while (!one.reader().hasReached(ends)) {
      one.reader().poll(Duration.ofMillis(100)).forEach(one.read()::add);
    }
    return List.copyOf(one.read());
  }

  /** Asks until the answer is as wanted, and returns that answer. */
  public static <T> T awaitThat(Supplier<T> answer, Predicate<T> wanted) {
    return await()
        .atMost(DEADLINE)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200))
        .dontCatchUncaughtExceptions()
        .until(answer::get, wanted);
  }

  @Override
  public void close() {
    followed.values().forEach(each -> each.reader().close());
  }

  private <T> List<T> decoded(String topic, Function<byte[], T> decode) {
    return records(topic).stream().map(each -> decode.apply(each.value())).toList();
  }
}
