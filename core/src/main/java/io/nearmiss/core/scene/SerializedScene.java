package io.nearmiss.core.scene;

import io.nearmiss.core.binary.Packer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands in for a {@link Scene} in Java serialization. */
@SuppressWarnings("ArrayRecordComponent") // Its bytes are compared by hand.
record SerializedScene(byte[] bytes) implements Serializable {
  /** Every operator instance in a JVM gets the same scene, and this lets them share one copy. */
  private static Map.@Nullable Entry<byte[], Scene> latest;

  private Object readResolve() {
    synchronized (SerializedScene.class) {
      if (latest == null || !Arrays.equals(latest.getKey(), bytes)) {
        latest =
            Map.entry(bytes, new Packer<>(StoredScene::write, StoredScene::read).unpack(bytes, 0));
      }
      return latest.getValue();
    }
  }
}
