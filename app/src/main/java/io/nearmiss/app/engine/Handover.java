package io.nearmiss.app.engine;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A serializable name for an object that stays in this process, for the operators to find it by.
 */
public final class Handover<T> implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1;
  private static final AtomicLong IDS = new AtomicLong();
  private static final Map<Long, Object> OBJECTS = new ConcurrentHashMap<>();

  private final long id = IDS.incrementAndGet();

  public Handover(T object) {
    OBJECTS.put(id, object);
  }

  @SuppressWarnings("unchecked") // The constructor put a T under this id.
  public T get() {
    return (T) requireNonNull(OBJECTS.get(id));
  }

  @Override
  public void close() {
    OBJECTS.remove(id);
  }
}
