package io.nearmiss.app.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While open, turns Ctrl-C and SIGTERM into a request to stop, which the command's own thread acts
 * on. A second signal ends the process at once. Interrupting that thread is a request too.
 *
 * <p>A shutdown hook would not do: Flink's own hooks would run beside it, and take the cluster
 * apart under the last checkpoint.
 */
public final class StopSignal implements AutoCloseable {
  private final CountDownLatch requested = new CountDownLatch(1);
  private final Map<Object, Object> replacedHandlers = new HashMap<>();
  private final Method handle;

  /**
   * Uses reflection since the compiler warns of {@code sun.misc.Signal}, which has no successor.
   */
  public StopSignal() {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      handle = signalType.getMethod("handle", signalType, handlerType);
      Runnable onSignal = this::onSignal;
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(onSignal);
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType, MethodHandles.dropArguments(run, 0, signalType));
      synchronized (replacedHandlers) {
        for (String name : List.of("INT", "TERM")) {
          Object signal = signalType.getConstructor(String.class).newInstance(name);
          replacedHandlers.put(signal, handle.invoke(null, signal, handler));
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JVM does not let Ctrl-C be handled", e);
    }
  }

  public boolean isRequested() {
    if (Thread.interrupted()) {
      requested.countDown();
    }
    return requested.getCount() == 0;
  }

  /** Waits for a request, at most this long, and returns whether there is one. */
  public boolean await(Duration limit) {
    try {
      return requested.await(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      requested.countDown();
      return true;
    }
  }

  public void await() {
    while (!await(Duration.ofDays(1))) {
      // Only a request ends the wait.
    }
  }

  @Override
  public void close() {
    synchronized (replacedHandlers) {
      try {
        for (Map.Entry<Object, Object> replaced : replacedHandlers.entrySet()) {
          handle.invoke(null, replaced.getKey(), replaced.getValue());
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
      replacedHandlers.clear();
    }
  }

  private void onSignal() {
    close();
    requested.countDown();
  }
}
