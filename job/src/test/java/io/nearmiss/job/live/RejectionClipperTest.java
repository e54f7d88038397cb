package io.nearmiss.job.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import java.util.Random;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RejectionClipperTest {
  @ParameterizedTest
  @ValueSource(ints = {8_192, 10_000, 100_000, 1 << 20})
  void everyRejectionFitsItsTopicAndOneThatFitsIsWhole(int limit) {
    RejectionClipper clipper =
        new RejectionClipper(each -> RecordJson.write(each).getBytes(UTF_8), limit);
    Random random = new Random(limit);
    for (int size = 1; size < 2_000_000; size += 1 + random.nextInt(size)) {
      String text = "\u0001".repeat(size);
      RecordSource source = new RecordSource("poses", 0, 0, new byte[size], new byte[size]);
      Rejection whole = new Unusable(source, RejectionReason.BAD_ID, text, text, 0L).toRejection();
      byte[] value = clipper.value(whole);
      MemoryRecords batch =
          MemoryRecords.withRecords(
              Compression.NONE, new SimpleRecord(0, clipper.key(whole), value));
      assertThat(batch.sizeInBytes()).isLessThanOrEqualTo(limit);
      if (size < 300) {
        assertThat(value).asString(UTF_8).isEqualTo(RecordJson.write(whole));
      } else if (size > limit) {
        assertThat(value).asString(UTF_8).contains("\"truncated\":true");
      }
    }
  }
}
