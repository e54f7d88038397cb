package io.nearmiss.job.flow;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.era.Era;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.Format;
import io.nearmiss.core.stage.SavedProgress;
import io.nearmiss.core.stage.Stage;
import io.nearmiss.core.stage.StageContext;
import io.nearmiss.core.stage.StageOutput;
import io.nearmiss.core.stage.StateWithTimer;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Sighting;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.types.Either;
import org.apache.flink.util.OutputTag;

/**
 * Runs a {@link Stage} on Flink, which keeps its state, timers and metrics.
 *
 * <p>It is an operator and not a process function because those can see neither watermarks nor all
 * keys. The names of the states and of the timer service are stored in checkpoints, and can never
 * change.
 */
final class StageOperator<K, I, S, O> extends AbstractStreamOperator<O>
    implements OneInputStreamOperator<Tuple2<K, Either<byte[], List<I>>>, O>,
        Triggerable<K, VoidNamespace> {
  private static final long serialVersionUID = 1;
  private static final long LONGEST_HOLD_MILLIS = 100;

  static final OutputTag<Status> STATUSES = new OutputTag<>("statuses", FlowTypes.STATUS);
  static final OutputTag<Rejection> REJECTIONS = new OutputTag<>("rejections", FlowTypes.REJECTION);
  static final OutputTag<PresenceInterval> PRESENCES =
      new OutputTag<>("presences", new FormatType<>(Format.PRESENCE));

  static final OutputTag<Sighting> SIGHTINGS =
      new OutputTag<>("sightings", new FormatType<>(Format.SIGHTING));

  private final Stage.Factory<I, S, O> factory;
  private final KeySelector<I, K> keyOf;
  private final FormatSerializer<I> input;
  private final ValueStateDescriptor<StateWithTimer<S>> descriptor;
  private final FlowSettings settings;

  private transient ListState<Long> watermarks;
  private transient ListState<Long> changeovers;
  private transient ListState<Era> eras;
  private transient Packer<I> batches;
  private transient FlinkMetrics flinkMetrics;
  private transient FlinkStore<S> store;
  private transient Stage<I, S, O> stage;
  private transient boolean flushDue;

  StageOperator(
      Stage.Factory<I, S, O> factory,
      KeySelector<I, K> keyOf,
      Format<I> input,
      Format<StateWithTimer<S>> state,
      FlowSettings settings) {
    this.keyOf = keyOf;
    this.input = new FormatSerializer<>(input);
    this.factory = factory;
    this.descriptor = new ValueStateDescriptor<>(state.name(), new FormatSerializer<>(state));
    this.settings = settings;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    watermarks = unionList(context, "floor", LongSerializer.INSTANCE);
    changeovers = unionList(context, "changeover", LongSerializer.INSTANCE);
    eras = unionList(context, "eras", new FormatSerializer<>(Format.ERA));
  }

  @Override
  public void open() throws Exception {
    super.open();
    batches = input.format().packer();
    SavedProgress restored = new SavedProgress(list(watermarks), list(changeovers), list(eras));
    store =
        new FlinkStore<>(
            this::setCurrentKey,
            getPartitionedState(descriptor),
            getInternalTimerService("alarms", VoidNamespaceSerializer.INSTANCE, this));
    flinkMetrics = new FlinkMetrics(getRuntimeContext());
    stage =
        factory.create(
            new StageContext<>(
                settings, restored, store, new Emitter(), flinkMetrics, heapShare()));
    for (Object key :
        getKeyedStateBackend().getKeys(descriptor.getName(), VoidNamespace.INSTANCE).toList()) {
      store.select(key);
      stage.onRestore();
    }
  }

  @Override
  public void processElement(StreamRecord<Tuple2<K, Either<byte[], List<I>>>> batch)
      throws Exception {
    Either<byte[], List<I>> records = batch.getValue().f1;
    List<I> inputs = records.isLeft() ? batches.unpackAll(records.left()) : records.right();
    stage.prefetch(inputs, store::peek);
    for (I each : inputs) {
      store.select(keyOf.getKey(each));
      stage.onInput(each);
    }
    if (stage.holdsBack() && !flushDue) {
      flushDue = true;
      var clock = getProcessingTimeService();
      var unused =
          clock.registerTimer(
              clock.getCurrentProcessingTime() + LONGEST_HOLD_MILLIS,
              time -> {
                flushDue = false;
                stage.flush();
              });
    }
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) {
    stage.flush();
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    if (stage.onWatermark(watermark.getTimestamp())) {
      super.processWatermark(watermark);
    } else {
      // The restored state is further on, so no timer is due, but health is measured by its
      // passing.
      output.emitWatermark(watermark);
    }
  }

  /**
   * Idleness stops here. The next stage must wait for every instance of this one, or it could
   * forget sweeps that an instance waking from idleness has yet to answer.
   */
  @Override
  public void processWatermarkStatus(WatermarkStatus status) {}

  @Override
  public void onEventTime(InternalTimer<K, VoidNamespace> timer) throws IOException {
    store.select(timer.getKey());
    stage.onTimer();
  }

  @Override
  public void onProcessingTime(InternalTimer<K, VoidNamespace> timer) {
    throw new IllegalStateException("no stage sets a wall-clock timer");
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    store.snapshotBegins();
    SavedProgress progress =
        stage.progress(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
    watermarks.update(progress.watermarks());
    changeovers.update(progress.changeovers());
    eras.update(progress.eras());
  }

  @Override
  public void finish() throws Exception {
    stage.flush();
    flinkMetrics.publishTotals();
    super.finish();
  }

  /** The instances that run in one process share its heap. */
  private long heapShare() {
    int slots =
        getContainingTask()
            .getEnvironment()
            .getTaskManagerInfo()
            .getConfiguration()
            .get(TaskManagerOptions.NUM_TASK_SLOTS);
    int instances = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    return Runtime.getRuntime().maxMemory() / Math.min(slots, instances);
  }

  private static <T> ListState<T> unionList(
      StateInitializationContext context, String name, TypeSerializer<T> serializer)
      throws Exception {
    return context
        .getOperatorStateStore()
        .getUnionListState(new ListStateDescriptor<>(name, serializer));
  }

  private static <T> List<T> list(ListState<T> state) throws Exception {
    List<T> values = new ArrayList<>();
    state.get().forEach(values::add);
    return values;
  }

  private final class Emitter implements StageOutput<O> {
    private final StreamRecord<O> reused = new StreamRecord<>(null);

    @Override
    public void emit(O record) {
      output.collect(reused.replace(record));
    }

    @Override
    public void status(Status status) {
      output.collect(STATUSES, new StreamRecord<>(status));
    }

    @Override
    public void rejection(Rejection rejection) {
      output.collect(REJECTIONS, new StreamRecord<>(rejection));
    }

    @Override
    public void presence(PresenceInterval presence) {
      output.collect(PRESENCES, new StreamRecord<>(presence));
    }

    @Override
    public void sighting(Sighting sighting) {
      output.collect(SIGHTINGS, new StreamRecord<>(sighting));
    }
  }
}
