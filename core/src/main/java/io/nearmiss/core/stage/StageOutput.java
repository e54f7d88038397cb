package io.nearmiss.core.stage;

import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.track.Sighting;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.util.function.Consumer;

/** Takes all that a stage gives: records for the next stage, and news of coverage. */
public interface StageOutput<O> {
  void emit(O record);

  void status(Status status);

  void rejection(Rejection rejection);

  void presence(PresenceInterval presence);

  /** Only poses that have a time of arrival, as live ones do, lead to sightings. */
  default void sighting(Sighting sighting) {}

  /** This output, but with another taker of the records. */
  default <T> StageOutput<T> emittingTo(Consumer<T> records) {
    StageOutput<O> rest = this;
    return new StageOutput<>() {
      @Override
      public void emit(T record) {
        records.accept(record);
      }

      @Override
      public void status(Status status) {
        rest.status(status);
      }

      @Override
      public void rejection(Rejection rejection) {
        rest.rejection(rejection);
      }

      @Override
      public void presence(PresenceInterval presence) {
        rest.presence(presence);
      }

      @Override
      public void sighting(Sighting sighting) {
        rest.sighting(sighting);
      }
    };
  }
}
