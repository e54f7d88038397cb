package io.nearmiss.app.events;

import static java.util.Objects.requireNonNullElse;

import io.nearmiss.app.command.FollowOptions;
import io.nearmiss.app.command.Selection;
import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.host.StopSignal;
import io.nearmiss.app.output.EventOutput;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import io.nearmiss.job.kafka.TopicReader;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "events",
    description = "Prints the live monitor's events as JSON Lines, or stores them.",
    footer = {
      "",
      "Examples:",
      "  nearmiss events --kafka localhost:9092",
      "  nearmiss events --from 2026-03-02 --to 2026-03-08 --body 'amr-*' --out week.csv",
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
  @Mixin private SelectionOptions selectionOptions;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write the events to a .jsonl, .csv or .avro file, or the encounters to a .geojson file."
              + " It appears when the command ends.")
  private String out = "-";

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "Which of the monitor's outputs: events (the default), status or rejected.")
  private Output output = Output.EVENTS;

  private long skipped;

  @Override
  public Integer call() {
    Selection selection = selectionOptions.selection();
    if (output != Output.EVENTS && !out.equals("-")) {
      throw new UnusableInputException("--out is for events; redirect the output with > instead");
    }
    try (EventOutput events = EventOutput.open(out, spec.commandLine().getOut())) {
      follow(kafkaOptions.connect(), selection, events);
    }
    return 0;
  }

  private void follow(KafkaConnection kafka, Selection selection, EventOutput events) {
    String topic =
        switch (output) {
          case EVENTS -> kafka.topics().events();
          case STATUS -> kafka.topics().status();
          case REJECTED -> kafka.topics().rejected();
        };
    kafka.createTopics(List.of(topic));

    try (StopSignal stop = new StopSignal();
        TopicReader reader =
            new TopicReader(kafka, List.of(topic), following.readsThePast(selection))) {
      spec.commandLine().getErr().printf("Following %s at %s.%n", topic, kafka.bootstrap());
      following.follow(
          reader,
          selection,
          stop,
          batch -> {
            batch.forEach(each -> take(kafka, each, selection, events));
            return !spec.commandLine().getOut().checkError();
          });
      events.commit();
    }
    if (skipped > 0) {
      throw new UnusableInputException(skipped + " of " + topic + "'s records could not be read");
    }
  }

  private void take(
      KafkaConnection kafka,
      ConsumerRecord<byte[], byte[]> read,
      Selection selection,
      EventOutput events) {
    SpecificRecord value = decode(kafka, read);
    if (value instanceof Event event) {
      if (selection.hasTime(Micros.of(event.getTime()))
          && (selection.hasBody(event.getA()) || selection.hasBody(event.getB()))) {
        events.write(event);
      }
    } else if (value instanceof Status status) {
      print(status, status.getTime(), status.getBody(), selection);
    } else if (value instanceof Rejection rejection) {
      Instant time =
          requireNonNullElse(rejection.getTime(), Instant.ofEpochMilli(read.timestamp()));
      print(rejection, time, rejection.getBody(), selection);
    }
  }

  /** A record that names no body may bear on any. */
  private void print(
      SpecificRecord value, Instant time, @Nullable String body, Selection selection) {
    if (selection.hasTime(Micros.of(time)) && (body == null || selection.hasBody(body))) {
      spec.commandLine().getOut().println(RecordJson.write(value));
    }
  }

  private @Nullable SpecificRecord decode(
      KafkaConnection kafka, ConsumerRecord<byte[], byte[]> read) {
    try {
      return switch (output) {
        case EVENTS -> kafka.decodeEvent(read.value());
        case STATUS -> kafka.decodeStatus(read.value());
        case REJECTED -> kafka.decodeRejection(read.value());
      };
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
      return null;
    }
  }
}
