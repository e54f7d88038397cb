package io.nearmiss.job.flow;

import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Brings records, in batches, to the instance of a stage that holds their keys. */
final class Shuffle {
  private Shuffle() {}

  /** A batch is routed by the key of its first record. */
  static <T, K> KeyedStream<List<T>, K> to(
      String stage, DataStream<T> records, KeySelector<T, K> keyOf, TypeInformation<K> keyType) {
    return batches(stage, records, keyOf).keyBy(batch -> keyOf.getKey(batch.get(0)), keyType);
  }

  /** The same, but a stage that has only one instance takes its records on the sender's thread. */
  static <T, K> KeyedStream<List<T>, K> orChainTo(
      String stage, DataStream<T> records, KeySelector<T, K> keyOf, TypeInformation<K> keyType) {
    return lanes(records.getExecutionEnvironment()) == 1 && records.getParallelism() == 1
        ? DataStreamUtils.reinterpretAsKeyedStream(
            batches(stage, records, keyOf), batch -> keyOf.getKey(batch.get(0)), keyType)
        : to(stage, records, keyOf, keyType);
  }

  private static <T> DataStream<List<T>> batches(
      String stage, DataStream<T> records, KeySelector<T, ?> keyOf) {
    Batcher<T> batcher = new Batcher<>(keyOf, lanes(records.getExecutionEnvironment()));
    return records
        .transform("to " + stage, Types.LIST(records.getType()), batcher)
        .setParallelism(records.getParallelism())
        .uid("to-" + stage);
  }

  /** One for each instance; or, if Flink may change their number, one for each key group. */
  private static int lanes(StreamExecutionEnvironment environment) {
    return environment.getConfiguration().get(Topology.FIXED_PARALLELISM)
        ? environment.getParallelism()
        : Topology.MAX_PARALLELISM;
  }
}
