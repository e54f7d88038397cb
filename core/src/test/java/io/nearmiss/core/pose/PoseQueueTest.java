package io.nearmiss.core.pose;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PoseQueueTest {
  @Test
  void agreesWithADequeAsItWrapsAndGrows() {
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      PoseQueue queue = new PoseQueue();
      Deque<ReceivedPose> expected = new ArrayDeque<>();
      for (int step = 0; step < 100; step++) {
        if (expected.isEmpty() || random.nextInt(5) < 3) {
          expected.add(anyPose(random));
          queue.add(expected.getLast());
        } else {
          assertThat(queue.removeFirst()).isEqualTo(expected.remove());
        }
        assertThat(queue.toList()).containsExactlyElementsOf(expected);
      }
    }
  }

  private static ReceivedPose anyPose(Random random) {
    double[] n = random.doubles(7).toArray();
    return new ReceivedPose(
        random.nextLong(),
        "amr-1",
        n[0],
        n[1],
        n[2],
        n[3],
        n[4],
        n[5],
        n[6],
        name(random),
        name(random),
        name(random),
        new RecordSource(name(random), random.nextInt(10) / 9, random.nextLong(), null, null));
  }

  private static String name(Random random) {
    return random.nextInt(10) == 0 ? "other" : "";
  }
}
