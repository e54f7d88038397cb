package io.nearmiss.job.flow;

import io.nearmiss.core.stage.Format;
import io.nearmiss.core.stage.StateWithTimer;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Lets Flink use a {@link Format}. */
final class FormatSerializer<T> extends TypeSerializer<T> {
  private static final long serialVersionUID = 1;

  private final String name;
  private final int version;
  private final transient Format<T> format;

  FormatSerializer(Format<T> format) {
    this.name = format.name();
    this.version = format.version();
    this.format = format;
  }

  Format<T> format() {
    return format;
  }

  private Object readResolve() {
    return new FormatSerializer<T>(Format.of(name, version));
  }

  @Override
  public void serialize(T record, DataOutputView out) throws IOException {
    format.writer().write(record, out);
  }

  @Override
  public T deserialize(DataInputView in) throws IOException {
    return format.read(in);
  }

  @Override
  public T deserialize(T reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  @Override
  public T copy(T from) {
    return format.copier().apply(from);
  }

  @Override
  public T copy(T from, T reuse) {
    return copy(from);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public boolean isImmutableType() {
    return format.type() != StateWithTimer.class;
  }

  @Override
  public TypeSerializer<T> duplicate() {
    return this;
  }

  @Override
  public @Nullable T createInstance() {
    return null;
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<T> snapshotConfiguration() {
    return new FormatSnapshot<>(name, version);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FormatSerializer<?> that
        && name.equals(that.name)
        && version == that.version;
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + version;
  }
}
