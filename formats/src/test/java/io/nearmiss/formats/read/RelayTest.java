package io.nearmiss.formats.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RelayTest {
  private static final int MANY = 300_000;

  @Test
  void everyItemHasArrivedInOrderAfterEachFlush() {
    List<Integer> taken = new ArrayList<>();
    try (Relay<Integer> relay = new Relay<>(taken::add)) {
      for (int end : new int[] {0, 3, MANY}) {
        IntStream.range(taken.size(), end).forEach(relay::add);
        relay.flush();
        assertThat(taken).isEqualTo(IntStream.range(0, end).boxed().toList());
      }
    }
  }

  @Test
  void theConsumersFaultStopsTheProducerAsItIs() {
    RuntimeException full = new IllegalStateException("the disk is full");
    try (Relay<Integer> relay =
        new Relay<>(
            item -> {
              throw full;
            })) {
      assertThatThrownBy(() -> IntStream.range(0, MANY).forEach(relay::add)).isSameAs(full);
      assertThatThrownBy(relay::flush).isSameAs(full);
    }
  }
}
