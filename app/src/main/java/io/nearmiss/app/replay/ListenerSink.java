package io.nearmiss.app.replay;

import io.nearmiss.app.engine.Handover;
import java.io.Serializable;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Passes one stream to a {@link ReplayListener}, under the listener's lock. */
record ListenerSink<T>(Handover<ReplayListener> handover, Delivery<T> delivery) implements Sink<T> {

  interface Delivery<T> extends Serializable {
    void deliver(ReplayListener listener, T value);
  }

  @Override
  public SinkWriter<T> createWriter(WriterInitContext initContext) {
    ReplayListener listener = handover.get();
    return new SinkWriter<>() {
      @Override
      public void write(T value, Context context) {
        synchronized (listener) {
          delivery.deliver(listener, value);
        }
      }

      @Override
      public void flush(boolean endOfInput) {}

      @Override
      public void close() {}
    };
  }
}
