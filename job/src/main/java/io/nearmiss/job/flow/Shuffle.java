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
  /** Batches that need no routing can be fewer and larger than the key groups. */
  private static final int CHAINED_GROUPS = 32;

  private Shuffle() {}

  /** A batch holds one key group, so the key of its first record routes it. */
  static <T, K> KeyedStream<List<T>, K> to(
      String stage, DataStream<T> records, KeySelector<T, K> keyOf, TypeInformation<K> keyType) {
    return batches(stage, records, keyOf, Topology.MAX_PARALLELISM).keyBy(firstKey(keyOf), keyType);
  }

  /** The same, but a stage that is sure to have one instance runs on the sender's thread. */
  static <T, K> KeyedStream<List<T>, K> orChainTo(
      String stage, DataStream<T> records, KeySelector<T, K> keyOf, TypeInformation<K> keyType) {
    StreamExecutionEnvironment environment = records.getExecutionEnvironment();
    return environment.getConfiguration().get(Topology.FIXED_PARALLELISM)
            && environment.getParallelism() == 1
            && records.getParallelism() == 1
        ? DataStreamUtils.reinterpretAsKeyedStream(
            batches(stage, records, keyOf, CHAINED_GROUPS), firstKey(keyOf), keyType)
        : to(stage, records, keyOf, keyType);
  }

  private static <T> DataStream<List<T>> batches(
      String stage, DataStream<T> records, KeySelector<T, ?> keyOf, int groups) {
    return records
        .transform("to " + stage, Types.LIST(records.getType()), new Batcher<>(keyOf, groups))
        .setParallelism(records.getParallelism())
        .uid("to-" + stage);
  }

  private static <T, K> KeySelector<List<T>, K> firstKey(KeySelector<T, K> keyOf) {
    return batch -> keyOf.getKey(batch.get(0));
  }
}
