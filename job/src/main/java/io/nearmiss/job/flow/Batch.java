package io.nearmiss.job.flow;

import io.nearmiss.core.binary.Packer;
import io.nearmiss.core.stage.Format;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.types.Either;

/** Records that are being gathered for the next stage. */
interface Batch<T> {
  /** Returns whether the batch is now full. */
  boolean add(T record);

  /** Gives the records, packed or as they are, and is then empty. */
  Either<byte[], List<T>> take();

  /** For another thread. Records are packed as they come, while they are in the cache. */
  final class Packed<T> implements Batch<T> {
    private static final int FULL_BYTES = 1 << 17;

    private final Packer<T> packer;

    Packed(Format<T> format) {
      packer = format.packer();
    }

    @Override
    public boolean add(T record) {
      return packer.add(record) >= FULL_BYTES;
    }

    @Override
    public Either<byte[], List<T>> take() {
      return Either.Left(packer.take());
    }
  }

  /** For a stage on the same thread. */
  final class Plain<T> implements Batch<T> {
    private static final int FULL = 256;

    private List<T> records = new ArrayList<>();

    @Override
    public boolean add(T record) {
      records.add(record);
      return records.size() >= FULL;
    }

    @Override
    public Either<byte[], List<T>> take() {
      List<T> taken = records;
      records = new ArrayList<>(taken.size());
      return Either.Right(taken);
    }
  }
}
