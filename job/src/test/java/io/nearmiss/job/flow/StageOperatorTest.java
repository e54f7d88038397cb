package io.nearmiss.job.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.detect.Span;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.CellSweep;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.Format;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFinalizer;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.types.Either;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The three stages and their batches under Flink's own harness, with its state and timers. */
class StageOperatorTest {
  private static final int RANGES = 4;
  private static final FlowSettings SETTINGS =
      FlowSettings.inOrder(SceneSource.ofSpheres(0.25, 0.25).parse(), 4.0);

  private static final class Rig<K, I, O>
      extends KeyedOneInputStreamOperatorTestHarness<K, Tuple2<K, Either<byte[], List<I>>>, O> {
    private final KeySelector<I, K> keyOf;

    Rig(
        StageOperator<K, I, ?, O> operator,
        KeySelector<I, K> keyOf,
        TypeInformation<K> keys,
        Format<O> out)
        throws Exception {
      super(operator, batch -> batch.f0, keys);
      this.keyOf = keyOf;
      setup(new FormatSerializer<>(out));
    }

    List<O> take(List<I> batch, long watermark) throws Exception {
      if (!batch.isEmpty()) {
        processElement(Tuple2.of(keyOf.getKey(batch.get(0)), Either.Right(batch)), 0);
      }
      processWatermark(watermark);
      List<O> given = extractOutputValues();
      getOutput().clear();
      return given;
    }

    /** The part of a checkpoint that stops the operator. The rest goes on while it works. */
    OperatorSnapshotFutures beginSnapshot() throws Exception {
      return operator.snapshotState(
          1,
          1,
          CheckpointOptions.forCheckpointWithDefaultLocation(),
          new MemCheckpointStreamFactory(1 << 20));
    }

    void openFrom(OperatorSnapshotFutures snapshot) throws Exception {
      OperatorSubtaskState state =
          OperatorSnapshotFinalizer.create(snapshot).getJobManagerOwnedState();
      initializeState(repartitionOperatorState(state, 1, 1, 1, 0));
      open();
    }
  }

  private static final class Stages implements AutoCloseable {
    final Rig<String, Reading, CellSweep> track =
        new Rig<>(Topology.track(SETTINGS), Reading::trackKey, Types.STRING, Format.CELL_SWEEP);
    final Rig<Long, CellSweep, Span> detect =
        new Rig<>(Topology.detect(SETTINGS), CellSweep::cell, Types.LONG, Format.SPAN);
    final Rig<String, Span, Event> encounter =
        new Rig<>(Topology.encounter(SETTINGS), Span::pair, Types.STRING, Format.EVENT);
    final List<Rig<?, ?, ?>> all = List.of(track, detect, encounter);

    Stages() throws Exception {}

    Stages open() throws Exception {
      for (Rig<?, ?, ?> rig : all) {
        rig.open();
      }
      return this;
    }

    List<Event> take(long watermark, Reading... poses) throws Exception {
      return encounter.take(
          detect.take(track.take(List.of(poses), watermark), watermark), watermark);
    }

    @Override
    public void close() throws Exception {
      for (Rig<?, ?, ?> rig : all) {
        rig.close();
      }
    }
  }

  private static Reading at(double seconds, String body, double x) {
    return new ReceivedPose(
        Math.round(seconds * 1e6),
        body,
        x,
        1,
        0,
        0,
        0,
        0,
        1,
        "",
        "",
        "",
        RecordSource.inFile("test", 1));
  }

  @Test
  void bodiesThatHaveLeftKeepNoStateAndNoTimer() throws Exception {
    try (Stages stages = new Stages().open()) {
      stages.take(
          0, at(0, "amr-1", 1), at(0, "amr-10", 3), at(1, "amr-1", 1), at(1, "amr-10", 1.8));
      assertThat(stages.all)
          .allMatch(rig -> rig.numKeyedStateEntries() > 0 && rig.numEventTimeTimers() > 0);

      assertThat(stages.take(3_000)).extracting(Event::getType).containsExactly(EventType.ENDED);
      stages.take(10_000);
      assertThat(stages.all)
          .allMatch(rig -> rig.numKeyedStateEntries() == 0 && rig.numEventTimeTimers() == 0);
    }
  }

  @Test
  void whatChangesWhileASnapshotIsWrittenIsNotInIt() throws Exception {
    Reading[] later = {
      at(1, "amr-10", 1.8),
      at(1.9, "amr-1", 1),
      at(1.9, "amr-10", 1.2),
      at(3, "amr-1", 1),
      at(3, "amr-10", 3.5)
    };
    try (Stages running = new Stages().open();
        Stages restored = new Stages()) {
      running.take(
          0, at(0, "amr-1", 1), at(0, "amr-10", 1.9), at(0.9, "amr-1", 1), at(0.3, "amr-10", 1.9));
      List<OperatorSnapshotFutures> snapshots = new ArrayList<>();
      for (Rig<?, ?, ?> rig : running.all) {
        snapshots.add(rig.beginSnapshot());
      }

      List<Event> undisturbed = running.take(10_000, later);
      for (int stage = 0; stage < 3; stage++) {
        restored.all.get(stage).openFrom(snapshots.get(stage));
      }

      assertThat(undisturbed)
          .extracting(Event::getType)
          .containsExactly(EventType.COLLISION, EventType.SEPARATED, EventType.ENDED);
      assertThat(restored.take(10_000, later)).isEqualTo(undisturbed);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"watermark", "checkpoint", "lull", "crowd"})
  void checksAmongManyBodiesWaitOnlyForACrowdToShow(String next) throws Exception {
    int bodies = next.equals("crowd") ? 200 : 100;
    List<Reading> poses =
        IntStream.range(0, 2 * bodies)
            .mapToObj(i -> at(i < bodies ? 0 : 0.1, "tag-" + i % bodies, 2))
            .toList();
    try (Stages stages = new Stages().open()) {
      List<CellSweep> sweeps = stages.track.take(poses, 0);
      stages.detect.processElement(Tuple2.of(sweeps.get(0).cell(), Either.Right(sweeps)), 0);
      int atOnce = stages.detect.extractOutputValues().size();
      assertThat(atOnce).isBetween(1, 33 * 32 / 2);

      switch (next) {
        case "watermark" -> stages.detect.processWatermark(0);
        case "checkpoint" -> stages.detect.prepareSnapshotPreBarrier(1);
        default -> stages.detect.setProcessingTime(1_000);
      }
      assertThat(stages.detect.extractOutputValues())
          .hasSize(next.equals("crowd") ? atOnce : 100 * 99 / 2);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBatchHoldsOneRangeOfKeysAndWaitsForNoWatermarkCheckpointOrLull(boolean chained)
      throws Exception {
    try (var rig =
        new OneInputStreamOperatorTestHarness<>(
            new Batcher<String, Reading>(Reading::trackKey, Format.READING, RANGES, chained))) {
      rig.setup(
          Shuffle.typeOfBatches(Types.STRING, new FormatType<>(Format.READING))
              .createSerializer(null));
      rig.open();
      for (int i = 0; i < 500; i++) {
        rig.processElement(at(i, "body-" + i % 50, 0), 0);
      }
      rig.processWatermark(1);
      assertThat(List.copyOf(rig.getOutput())).last().isEqualTo(new Watermark(1));
      assertThat(rig.extractOutputValues())
          .hasSize(RANGES)
          .allMatch(
              batch ->
                  bodiesIn(batch.f1).stream().allMatch(body -> rangeOf(body) == rangeOf(batch.f0)))
          .flatExtracting(batch -> bodiesIn(batch.f1))
          .hasSize(500);

      rig.processElement(at(0, "saved", 0), 0);
      rig.prepareSnapshotPreBarrier(1);
      assertThat(rig.extractOutputValues())
          .map(batch -> bodiesIn(batch.f1))
          .last()
          .isEqualTo(List.of("saved"));

      rig.processElement(at(0, "alone", 0), 0);
      rig.setProcessingTime(10);
      assertThat(rig.extractOutputValues())
          .map(batch -> bodiesIn(batch.f1))
          .last()
          .isEqualTo(List.of("alone"));
    }
  }

  @Test
  void noRangeOfKeysStraddlesTwoInstances() {
    for (int instances = 1; instances <= Topology.MAX_PARALLELISM; instances++) {
      Map<Integer, Integer> owners = new HashMap<>();
      for (int group = 0; group < Topology.MAX_PARALLELISM; group++) {
        int owner = ownerOf(group, instances);
        assertThat(
                owners.computeIfAbsent(
                    ownerOf(group, Shuffle.rangesFor(instances)), range -> owner))
            .isEqualTo(owner);
      }
    }
  }

  private static List<String> bodiesIn(Either<byte[], List<Reading>> batch) {
    return (batch.isLeft() ? Format.READING.packer().unpackAll(batch.left()) : batch.right())
        .stream().map(Reading::trackKey).toList();
  }

  private static int ownerOf(int group, int instances) {
    return KeyGroupRangeAssignment.computeOperatorIndexForKeyGroup(
        Topology.MAX_PARALLELISM, instances, group);
  }

  private static int rangeOf(String key) {
    return ownerOf(KeyGroupRangeAssignment.assignToKeyGroup(key, Topology.MAX_PARALLELISM), RANGES);
  }
}
