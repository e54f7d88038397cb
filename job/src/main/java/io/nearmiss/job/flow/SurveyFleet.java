package io.nearmiss.job.flow;

import io.nearmiss.core.coverage.FleetSurvey;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.Sighting;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.co.CoProcessFunction;
import org.apache.flink.util.Collector;

/** Runs the {@link FleetSurvey}. It needs the whole fleet, so it has one instance. */
final class SurveyFleet extends CoProcessFunction<Sighting, Rejection, Status> {
  private static final long serialVersionUID = 1;

  private final Scene scene;
  private transient List<Status> found;
  private transient FleetSurvey survey;

  SurveyFleet(Scene scene) {
    this.scene = scene;
  }

  @Override
  public void open(OpenContext context) {
    found = new ArrayList<>();
    survey = new FleetSurvey(scene, now(), found::add);
  }

  @Override
  public void processElement1(Sighting sighting, Context context, Collector<Status> out) {
    survey.add(sighting, now());
    found.forEach(out::collect);
    found.clear();
  }

  @Override
  public void processElement2(Rejection rejection, Context context, Collector<Status> out) {
    context.output(StageOperator.REJECTIONS, survey.explain(rejection));
  }

  private static long now() {
    return System.currentTimeMillis() * 1_000;
  }
}
