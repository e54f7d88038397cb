package io.nearmiss.app.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs an action for some signals while it is open, and then gives them back to their earlier
 * handlers. It uses reflection since the compiler warns of {@code sun.misc.Signal}, which has no
 * successor.
 */
public final class SignalHandler implements AutoCloseable {
  private final Map<Object, Object> replaced = new HashMap<>();
  private final Method handle;
  private final Object ignoring;

  /** The names are without {@code SIG}. One that this system does not have is passed over. */
  public SignalHandler(Runnable action, String... names) {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      handle = signalType.getMethod("handle", signalType, handlerType);
      ignoring = handlerType.getField("SIG_IGN").get(null);
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType, MethodHandles.dropArguments(run, 0, signalType));
      for (String name : names) {
        try {
          Object signal = signalType.getConstructor(String.class).newInstance(name);
          replaced.put(signal, handle.invoke(null, signal, handler));
        } catch (InvocationTargetException e) {
          // Windows has no HUP.
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JVM does not let signals be handled", e);
    }
  }

  /** Whether the process began with one of the signals ignored, which a JVM never undoes. */
  public synchronized boolean isIgnored() {
    return replaced.containsValue(ignoring);
  }

  @Override
  public synchronized void close() {
    try {
      for (Map.Entry<Object, Object> earlier : replaced.entrySet()) {
        handle.invoke(null, earlier.getKey(), earlier.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    replaced.clear();
  }
}
