package io.nearmiss.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.live.TestTopics;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A change of scene under a {@code run} that is a process of its own, while poses flow. */
@Tag("slow")
class ReloadIT {
  private static final String WIDER = Fleet.SCENE.replace("margin: 0.4", "margin: 0.6");

  @TempDir private Path folder;

  @Test
  void aBadSceneIsPassedOverAndAGoodOneTakesOverWithNothingLostOrRepeated() throws Exception {
    try (Drill drill = new Drill(folder, new TestTopics());
        Jvm run =
            Jvm.nearmiss(
                folder,
                "run",
                drill.options("--watch-scene", "--state=" + folder.resolve("state")))) {
      run.awaitOutput("Watching");
      drill.begin();
      run.hangUp();
      run.awaitOutput("The scene means the same as before");
      drill.changeScene(Fleet.SCENE.replace("margin: 0.4", "margin: wide"));
      run.awaitOutput("the old one stays");
      assertThat(run.output()).containsPattern("scene.yaml.*margin");
      drill.awaitProgress();
      assertThat(drill.changeovers()).isEmpty();

      drill.changeScene(WIDER);
      run.awaitOutput("The new scene is in use.");
      drill.assertSceneChangedFrom(Fleet.SCENE, run::stop);
      assertThat(drill.events()).doesNotHaveDuplicates();
      drill.assertNothingRejected();
      assertThat(folder.resolve("state")).isDirectoryNotContaining("glob:**run-1");
    }
  }
}
