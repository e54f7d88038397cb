package io.nearmiss.job.flow;

import io.nearmiss.core.stage.Format;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * Records in a checkpoint which format its state is in. Checkpoints hold this class's name, so it
 * must never be renamed or moved; it is public because Flink constructs it.
 */
public final class FormatSnapshot<T> implements TypeSerializerSnapshot<T> {
  private String name;
  private int version;

  public FormatSnapshot() {
    this("", 0);
  }

  FormatSnapshot(String name, int version) {
    this.name = name;
    this.version = version;
  }

  @Override
  public int getCurrentVersion() {
    return 1;
  }

  @Override
  public void writeSnapshot(DataOutputView out) throws IOException {
    out.writeUTF(name);
    out.writeInt(version);
  }

  @Override
  public void readSnapshot(int snapshotVersion, DataInputView in, ClassLoader loader)
      throws IOException {
    name = in.readUTF();
    version = in.readInt();
  }

  @Override
  public TypeSerializer<T> restoreSerializer() {
    return new FormatSerializer<>(Format.of(name, version));
  }

  @Override
  public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(
      TypeSerializerSnapshot<T> old) {
    if (!(old instanceof FormatSnapshot<T> stored)
        || !stored.name.equals(name)
        || stored.version > version) {
      return TypeSerializerSchemaCompatibility.incompatible();
    }
    return stored.version == version
        ? TypeSerializerSchemaCompatibility.compatibleAsIs()
        : TypeSerializerSchemaCompatibility.compatibleAfterMigration();
  }
}
