package io.nearmiss.job.flow;

import io.nearmiss.core.detect.RecentSweeps;
import io.nearmiss.core.detect.Span;
import io.nearmiss.core.encounter.PairHistory;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.stage.CellSweep;
import io.nearmiss.core.stage.DetectStage;
import io.nearmiss.core.stage.EncounterStage;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.Format;
import io.nearmiss.core.stage.TrackStage;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Track;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateChangelogOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** The monitor as a Flink dataflow, the same for live runs and replays. */
public final class Topology {
  /** Saved state depends on this, so it can never change. It has many divisors. */
  public static final int MAX_PARALLELISM = 720;

  /**
   * Promises that Flink will run every stage at just the job's parallelism. Only a cluster in this
   * process can promise that: another may have an adaptive scheduler, or an autoscaler.
   */
  public static final ConfigOption<Boolean> FIXED_PARALLELISM =
      ConfigOptions.key("nearmiss.fixed-parallelism").booleanType().defaultValue(false);

  /** What leaves the dataflow. Only a replay's summary reads the presences. */
  public record Outputs(
      DataStream<Event> events,
      DataStream<Status> statuses,
      DataStream<Rejection> rejections,
      DataStream<PresenceInterval> presences) {}

  private Topology() {}

  /** Sets what the stages rely on. */
  public static void configure(Configuration configuration) {
    configuration.set(PipelineOptions.GENERIC_TYPES, false);
    configuration.set(PipelineOptions.AUTO_GENERATE_UIDS, false);
    configuration.set(PipelineOptions.MAX_PARALLELISM, MAX_PARALLELISM);
    configuration.set(PipelineOptions.OBJECT_REUSE, true);
    // Any other backend would serialize a whole cell for each sweep.
    configuration.set(StateBackendOptions.STATE_BACKEND, "hashmap");
    // The stages change their states in place, which a changelog would never hear of.
    configuration.set(StateChangelogOptions.ENABLE_STATE_CHANGE_LOG, false);
    // Records in flight would be missing from the stages' account of which eras are over.
    configuration.set(CheckpointingOptions.ENABLE_UNALIGNED, false);
  }

  /**
   * Builds the three stages on readings that have passed admission. A watermark promises that no
   * more poses will come from that millisecond or before.
   */
  public static Outputs assemble(DataStream<Reading> readings, FlowSettings settings) {

    SingleOutputStreamOperator<CellSweep> sweeps =
        Shuffle.orChainTo("track", readings, Format.READING, Reading::trackKey, Types.STRING)
            .transform("track", new FormatType<>(Format.CELL_SWEEP), track(settings))
            .uid("track");

    SingleOutputStreamOperator<Span> spans =
        Shuffle.to("detect", sweeps, Format.CELL_SWEEP, CellSweep::cell, Types.LONG)
            .transform("detect", new FormatType<>(Format.SPAN), detect(settings))
            .uid("detect");

    DataStream<Event> events =
        Shuffle.to("encounter", spans, Format.SPAN, Span::pair, Types.STRING)
            .transform("encounter", FlowTypes.EVENT, encounter(settings))
            .uid("encounter");

    SingleOutputStreamOperator<Status> notices =
        sweeps
            .getSideOutput(StageOperator.SIGHTINGS)
            .connect(sweeps.getSideOutput(StageOperator.REJECTIONS))
            .process(new SurveyFleet(settings.scene()), FlowTypes.STATUS)
            .setParallelism(1)
            .name("survey")
            .uid("survey");
    return new Outputs(
        events,
        sweeps
            .getSideOutput(StageOperator.STATUSES)
            .union(spans.getSideOutput(StageOperator.STATUSES), notices),
        notices.getSideOutput(StageOperator.REJECTIONS),
        sweeps.getSideOutput(StageOperator.PRESENCES));
  }

  static StageOperator<String, Reading, Track, CellSweep> track(FlowSettings settings) {
    return new StageOperator<>(
        TrackStage::new, Reading::trackKey, Format.READING, Format.TRACK, settings);
  }

  static StageOperator<Long, CellSweep, RecentSweeps, Span> detect(FlowSettings settings) {
    return new StageOperator<>(
        DetectStage::new, CellSweep::cell, Format.CELL_SWEEP, Format.CELL, settings);
  }

  static StageOperator<String, Span, PairHistory, Event> encounter(FlowSettings settings) {
    return new StageOperator<>(EncounterStage::new, Span::pair, Format.SPAN, Format.PAIR, settings);
  }
}
