package io.nearmiss.core.scene;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * A {@link StoredScene}, deflated. Checkpoints hold this, and it stands in for a {@link Scene} in
 * Java serialization. Its size matters: Flink restores such state with a system call for each byte.
 */
public final class SerializedScene implements Serializable {
  private static final long serialVersionUID = 1;

  /** Every operator instance in a JVM reads the same scenes, and this lets them share one copy. */
  private static final Set<Scene> IN_USE = Collections.newSetFromMap(new WeakHashMap<>());

  private final byte[] deflated;

  private SerializedScene(byte[] deflated) {
    this.deflated = deflated;
  }

  static SerializedScene of(Scene scene) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(bytes)) {
      out.write(StoredScene.toBytes(scene));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new SerializedScene(bytes.toByteArray());
  }

  public static void write(Scene scene, DataOutput out) throws IOException {
    byte[] deflated = scene.serialized().deflated;
    out.writeInt(deflated.length);
    out.write(deflated);
  }

  public static Scene read(DataInput in) throws IOException {
    byte[] deflated = new byte[in.readInt()];
    in.readFully(deflated);
    return new SerializedScene(deflated).scene();
  }

  private Scene scene() {
    synchronized (IN_USE) {
      for (Scene scene : IN_USE) {
        if (Arrays.equals(scene.serialized().deflated, deflated)) {
          return scene;
        }
      }
      try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
        Scene scene = StoredScene.fromBytes(in.readAllBytes());
        scene.wasReadFrom(this);
        IN_USE.add(scene);
        return scene;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private Object readResolve() {
    return scene();
  }
}
