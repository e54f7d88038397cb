package io.nearmiss.job.flow;

import io.nearmiss.core.stage.Format;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Either;

/** Brings records, in batches, to the instance of a stage that holds their keys. */
final class Shuffle {
  /** About how many batches are filled at once, where it is known which keys go together. */
  private static final int RANGES = 32;

  private Shuffle() {}

  /** All of a batch's keys belong to one instance, so any of them routes it. */
  static <T, K> KeyedStream<Tuple2<K, Either<byte[], List<T>>>, K> to(
      String stage,
      DataStream<T> records,
      Format<T> format,
      KeySelector<T, K> keyOf,
      TypeInformation<K> keyType) {
    return batches(stage, records, format, keyOf, keyType, false).keyBy(batch -> batch.f0, keyType);
  }

  /** The same, but a stage that is sure to have one instance runs on the sender's thread. */
  static <T, K> KeyedStream<Tuple2<K, Either<byte[], List<T>>>, K> orChainTo(
      String stage,
      DataStream<T> records,
      Format<T> format,
      KeySelector<T, K> keyOf,
      TypeInformation<K> keyType) {
    return instances(records) == 1 && records.getParallelism() == 1
        ? DataStreamUtils.reinterpretAsKeyedStream(
            batches(stage, records, format, keyOf, keyType, true), batch -> batch.f0, keyType)
        : to(stage, records, format, keyOf, keyType);
  }

  private static <T, K> DataStream<Tuple2<K, Either<byte[], List<T>>>> batches(
      String stage,
      DataStream<T> records,
      Format<T> format,
      KeySelector<T, K> keyOf,
      TypeInformation<K> keyType,
      boolean chained) {
    return records
        .transform(
            "to " + stage,
            typeOfBatches(keyType, records.getType()),
            new Batcher<>(keyOf, format, rangesFor(instances(records)), chained))
        .setParallelism(records.getParallelism())
        .uid("to-" + stage);
  }

  static <T, K> TypeInformation<Tuple2<K, Either<byte[], List<T>>>> typeOfBatches(
      TypeInformation<K> key, TypeInformation<T> record) {
    return Types.TUPLE(key, Types.EITHER(Types.PRIMITIVE_ARRAY(Types.BYTE), Types.LIST(record)));
  }

  /** Each instance's key groups are a whole number of ranges. */
  static int rangesFor(int instances) {
    return instances * Math.max(1, RANGES / instances);
  }

  /** The next stage's parallelism or, if Flink may change that, the most that it can be. */
  private static int instances(DataStream<?> records) {
    StreamExecutionEnvironment environment = records.getExecutionEnvironment();
    return environment.getConfiguration().get(Topology.FIXED_PARALLELISM)
        ? environment.getParallelism()
        : Topology.MAX_PARALLELISM;
  }
}
