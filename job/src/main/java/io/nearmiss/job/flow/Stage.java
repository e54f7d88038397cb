package io.nearmiss.job.flow;

import io.nearmiss.job.era.Era;
import io.nearmiss.job.era.Eras;
import io.nearmiss.job.track.Tracker;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * What the three keyed stages share: one value and at most one timer per key, both gone when the
 * value is empty; a floor and eras that survive a restore; and a visit to every key after one.
 *
 * <p>It is an operator and not a process function because those can see neither watermarks nor all
 * keys.
 *
 * @param <K> the key
 * @param <I> the input
 * @param <S> a key's state
 * @param <O> the output
 */
abstract class Stage<K, I, S, O> extends AbstractStreamOperator<O>
    implements OneInputStreamOperator<I, O>, Triggerable<K, VoidNamespace> {
  private static final long serialVersionUID = 1;

  /** What {@link #nextDue} returns for a state that holds nothing. */
  static final long NEVER = Long.MAX_VALUE;

  /** Both in milliseconds, as watermarks are. */
  private static final long END_OF_TIME = Long.MAX_VALUE / 1000;

  private static final long LONGEST_BUSY_STEP = 5_000;

  final FlowSettings settings;
  private final ValueStateDescriptor<Alarmed<S>> descriptor;

  private transient ValueState<Alarmed<S>> states;
  private transient InternalTimerService<VoidNamespace> timers;
  private transient StageMemory memory;
  private transient Eras eras;
  private transient Meters meters;
  private transient StreamRecord<O> outgoing;
  private transient long floor;
  private transient long firstAlarm;
  private transient long wakes;

  Stage(FlowSettings settings, Format<Alarmed<S>> format) {
    this.settings = settings;
    this.descriptor = new ValueStateDescriptor<>(format.name(), new FormatSerializer<>(format));
  }

  abstract void start(Eras eras, Meters meters);

  abstract S newState(I first);

  abstract void accept(S state, I input);

  /** Called once the floor has reached the time that {@link #nextDue} gave, and perhaps sooner. */
  abstract void wake(S state);

  /** The floor at which the state needs {@link #wake}, or {@link #NEVER} if it can be dropped. */
  abstract long nextDue(S state);

  /** Called for each key before any input, saying whether the scene or cell size has changed. */
  void restored(S state, boolean reconfigured) {}

  /** The first moment at which this instance could begin a new era, if it can tell. */
  long changeover() {
    return Era.OPEN;
  }

  /** The microsecond up to which all poses have arrived. */
  final long floor() {
    return floor;
  }

  final void emit(O value) {
    output.collect(outgoing.replace(value));
  }

  @Override
  public final void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    memory = new StageMemory(context.getOperatorStateStore());
  }

  @Override
  public final void open() throws Exception {
    super.open();
    Eras given = settings.eras();
    eras = memory.erasUpTo(given);
    states = getPartitionedState(descriptor);
    timers = getInternalTimerService("alarms", VoidNamespaceSerializer.INSTANCE, this);
    meters = new Meters(getRuntimeContext());
    outgoing = new StreamRecord<>(null);
    firstAlarm = Alarmed.NO_ALARM;
    floor = memory.floor();
    start(eras, meters);
    visitRestoredKeys(memory.differsFrom(given));
  }

  private void visitRestoredKeys(boolean reconfigured) throws Exception {
    for (Object key :
        getKeyedStateBackend().getKeys(descriptor.getName(), VoidNamespace.INSTANCE).toList()) {
      setCurrentKey(key);
      Alarmed<S> held = states.value();
      restored(held.state, reconfigured);
      settle(held);
    }
  }

  @Override
  public final void processElement(StreamRecord<I> element) throws Exception {
    Alarmed<S> held = states.value();
    if (held == null) {
      held = new Alarmed<>(newState(element.getValue()), Alarmed.NO_ALARM);
      // On the heap, which is where the topology keeps state, later changes need no update.
      states.update(held);
    }
    accept(held.state, element.getValue());
    settle(held);
  }

  /**
   * Passes on only what raises the floor, so that event time is seen to stand still when it does. A
   * leap is taken in steps for as long as timers fire, or their output would all pile up in the
   * next stage.
   */
  @Override
  public final void processWatermark(Watermark watermark) throws Exception {
    long target = watermark.getTimestamp();
    long reached = floor == Tracker.NO_FLOOR ? firstAlarm : Math.floorDiv(floor, 1000);
    long step = LONGEST_BUSY_STEP;
    while (reached < Math.min(target, END_OF_TIME) - step) {
      long wakesBefore = wakes;
      reached += step;
      raiseFloor(reached);
      step = wakes > wakesBefore ? LONGEST_BUSY_STEP : 2 * step;
    }
    raiseFloor(target);
  }

  private void raiseFloor(long millis) throws Exception {
    long raised = millis < END_OF_TIME ? millis * 1000 + 999 : NEVER;
    if (millis > -END_OF_TIME && raised > floor) {
      floor = raised;
      super.processWatermark(new Watermark(millis));
    }
  }

  /**
   * Idleness stops here. The next stage must wait for every instance of this one, or it could
   * forget sweeps that an instance waking from idleness has yet to answer.
   */
  @Override
  public final void processWatermarkStatus(WatermarkStatus status) {}

  @Override
  public final void onEventTime(InternalTimer<K, VoidNamespace> timer) throws Exception {
    Alarmed<S> held = states.value();
    held.alarm = Alarmed.NO_ALARM;
    wakes++;
    wake(held.state);
    settle(held);
  }

  @Override
  public final void onProcessingTime(InternalTimer<K, VoidNamespace> timer) {
    throw new IllegalStateException("no stage sets a wall-clock timer");
  }

  /**
   * A timer that is early is left to fire and be set again: moving it for every pose costs more.
   */
  private void settle(Alarmed<S> held) throws Exception {
    long due = nextDue(held.state);
    long alarm = due == NEVER ? Alarmed.NO_ALARM : Math.floorDiv(due, 1000);
    if (held.alarm != Alarmed.NO_ALARM && (due == NEVER || alarm < held.alarm)) {
      timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, held.alarm);
    }
    if (due == NEVER) {
      states.clear();
      return;
    }
    if (alarm < held.alarm) {
      timers.registerEventTimeTimer(VoidNamespace.INSTANCE, alarm);
      held.alarm = alarm;
      firstAlarm = Math.min(firstAlarm, alarm);
    }
  }

  @Override
  public final void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    int instance = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    memory.save(floor, changeover(), eras, instance);
  }

  @Override
  public final void finish() throws Exception {
    meters.publishTotals();
    super.finish();
  }
}
