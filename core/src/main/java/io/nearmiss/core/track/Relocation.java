package io.nearmiss.core.track;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Transform;
import java.util.Objects;

/** Takes the poses of one reported site from where one scene's frames put them to another's. */
record Relocation(Scene from, Scene to, String reportedSite) {
  /** Positions that came as lat and lon were mapped about the origin, and cannot be taken back. */
  static boolean isPossible(Scene from, Scene to) {
    return from.origin() == null
        || to.origin() == null
        || Objects.equals(from.origin(), to.origin());
  }

  boolean changesNothing() {
    return from.placesLike(to, reportedSite);
  }

  Transform of(Transform pose) {
    if (changesNothing()) {
      return pose;
    }
    Transform undo = from.place(reportedSite, Transform.IDENTITY).inverse();
    return to.place(reportedSite, undo.compose(pose));
  }

  Step of(Step step) {
    return new Step(
        of(step.from()), of(step.to()), step.end(), step.ending(), step.speed(), step.held());
  }

  Fix of(Fix fix) {
    return fix.movedTo(to.siteOf(reportedSite), of(fix.pose()));
  }
}
