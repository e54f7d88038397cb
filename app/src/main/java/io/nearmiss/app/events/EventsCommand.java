package io.nearmiss.app.events;

import io.nearmiss.app.command.FollowOptions;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.TopicReader;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "events",
    description = "Prints the live monitor's events as JSON Lines.",
    footer = {
      "",
      "Examples:",
      "  nearmiss events --kafka localhost:9092",
      "  nearmiss events --topic rejected --from-beginning --until-idle 2s"
    })
public final class EventsCommand implements Callable<Integer> {
  private static final int MOST_WARNINGS = 10;

  enum Output {
    EVENTS,
    STATUS,
    REJECTED
  }

  @Spec private CommandSpec spec;
  @Mixin private KafkaOptions kafkaOptions;
  @Mixin private FollowOptions following;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "Which of the monitor's outputs: events (the default), status or rejected.")
  private Output output = Output.EVENTS;

  private long skipped;

  @Override
  public Integer call() {
    KafkaConnection kafka = kafkaOptions.connect();
    String topic =
        switch (output) {
          case EVENTS -> kafka.topics().events();
          case STATUS -> kafka.topics().status();
          case REJECTED -> kafka.topics().rejected();
        };
    kafka.createTopics(List.of(topic));
    PrintWriter out = spec.commandLine().getOut();
    try (StopSignal stop = new StopSignal();
        TopicReader reader = new TopicReader(kafka, List.of(topic), following.fromBeginning)) {
      spec.commandLine().getErr().printf("Following %s at %s.%n", topic, kafka.bootstrap());
      following.follow(
          reader,
          stop,
          batch -> {
            batch.forEach(each -> print(kafka, each, out));
            return !out.checkError();
          });
    }
    if (skipped > 0) {
      throw new UnusableInputException(skipped + " of " + topic + "'s records could not be read");
    }
    return 0;
  }

  private void print(KafkaConnection kafka, ConsumerRecord<byte[], byte[]> read, PrintWriter out) {
    try {
      SpecificRecord value =
          switch (output) {
            case EVENTS -> kafka.decodeEvent(read.value());
            case STATUS -> kafka.decodeStatus(read.value());
            case REJECTED -> kafka.decodeRejection(read.value());
          };
      out.println(RecordJson.write(value));
    } catch (UnusableInputException e) {
      if (skipped++ < MOST_WARNINGS) {
        spec.commandLine()
            .getErr()
            .printf(
                "warning: %s partition %d offset %d: %s%n",
                read.topic(),
                read.partition(),
                read.offset(),
                Printable.of(String.valueOf(e.getMessage())));
      }
    }
  }
}
