package io.nearmiss.job.flow;

import io.nearmiss.core.stage.Format;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Tells Flink that a stream's records are in a {@link Format}. */
final class FormatType<T> extends TypeInformation<T> {
  private static final long serialVersionUID = 1;

  private final FormatSerializer<T> serializer;

  FormatType(Format<T> format) {
    this.serializer = new FormatSerializer<>(format);
  }

  @Override
  public TypeSerializer<T> createSerializer(SerializerConfig config) {
    return serializer;
  }

  @Override
  @SuppressWarnings("unchecked") // A format's type is that of its values.
  public Class<T> getTypeClass() {
    return (Class<T>) serializer.format().type();
  }

  @Override
  public boolean isBasicType() {
    return false;
  }

  @Override
  public boolean isTupleType() {
    return false;
  }

  @Override
  public boolean isKeyType() {
    return false;
  }

  @Override
  public int getArity() {
    return 1;
  }

  @Override
  public int getTotalFields() {
    return 1;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof FormatType;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FormatType<?> that && serializer.equals(that.serializer);
  }

  @Override
  public int hashCode() {
    return serializer.hashCode();
  }

  @Override
  public String toString() {
    return serializer.format().name();
  }
}
