package io.nearmiss.app.dashboard;

import io.nearmiss.core.scene.Scene;

/**
 * All that the dashboard holds for one scene. A changed scene gets a new one, which reads the
 * topics again, because the scene decides what each pose means.
 */
record LiveView(
    PoseTopics poses,
    DashboardState state,
    Intake intake,
    MapFrames frames,
    Archive archive,
    SceneView scene)
    implements AutoCloseable {

  static LiveView start(PoseTopics poses) {
    Scene scene = poses.scene();
    DashboardState state = new DashboardState(scene, Arrival.now());
    MapFrames frames = new MapFrames(scene, state);
    Archive archive = new Archive(poses, state);
    SceneView drawn = SceneView.of(scene, state.instance);
    return new LiveView(poses, state, Intake.start(poses, state), frames, archive, drawn);
  }

  DashboardState.Health health() {
    long now = Arrival.now();
    return state.health(intake.state(now), intake.failure(), now);
  }

  @Override
  public void close() {
    intake.close();
  }
}
