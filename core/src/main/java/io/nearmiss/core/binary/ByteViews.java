package io.nearmiss.core.binary;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers in a byte array, in the order that {@link java.io.DataOutput} gives their bytes. */
final class ByteViews {
  static final VarHandle SHORT = of(short[].class);
  static final VarHandle INT = of(int[].class);
  static final VarHandle LONG = of(long[].class);

  private ByteViews() {}

  private static VarHandle of(Class<?> type) {
    return MethodHandles.byteArrayViewVarHandle(type, ByteOrder.BIG_ENDIAN);
  }
}
