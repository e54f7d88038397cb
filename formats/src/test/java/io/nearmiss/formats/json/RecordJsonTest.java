package io.nearmiss.formats.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RecordJsonTest {
  private static final String EVENT =
      """
      {"encounter":"e1","seq":1,"type":"ENDED","time":1700000000.000001,"site":"",\
      "a":"é \\"1\\"","b":"z","class_a":"robot","class_b":"person","distance":0.6,"threshold":0.5,\
      "point_a":[1.0,2.0,3.0],"point_b":[1.6,2.0,3.0],"normal":[1.0,0.0,0.0],\
      "closing_speed":-1.5,"held":false,"reason":"APART","started":-0.250000,"collided":true}""";

  @Test
  void readsAndWritesAnEventUnchanged() throws IOException {
    Event event = RecordJson.readEvent(parse(EVENT));

    assertThat(event.getTime()).isEqualTo(Instant.ofEpochSecond(1_700_000_000, 1_000));
    assertThat(event.getStarted()).isEqualTo(Instant.ofEpochMilli(-250));
    assertThat(event.getReason()).isEqualTo(EndReason.APART);
    assertThat(RecordJson.write(WireFormat.EVENTS.decode(WireFormat.EVENTS.encode(event))))
        .isEqualTo(EVENT);
  }

  @Test
  void toleratesNewTypesAndFields() throws IOException {
    String newer = EVENT.replace("\"ENDED\"", "\"GRAZED\",\"severity\":{\"of\":3}");

    assertThat(RecordJson.readEvent(parse(newer)).getType()).isEqualTo(EventType.UNKNOWN);
  }

  @Test
  void fillsInDefaults() throws IOException {
    Status status =
        RecordJson.readStatus(parse("{\"type\":\"JUMPED\",\"time\":2,\"speed\":\"Infinity\"}"));

    assertThat(status.getType()).isEqualTo(StatusType.JUMPED);
    assertThat(RecordJson.write(status))
        .isEqualTo(
            "{\"type\":\"JUMPED\",\"time\":2.000000,\"speed\":\"Infinity\",\"detail\":\"\"}");
  }

  @Test
  void carriesBytesAsBase64() throws IOException {
    Rejection rejection =
        new RecordSource("poses", 3, 7, null, new byte[] {0, -1})
            .rejection(RejectionReason.UNDECODABLE, "no");
    String line = RecordJson.write(rejection);

    assertThat(line).contains("\"value\":\"AP8=\"");
    assertThat(RecordJson.readRejection(parse(line))).isEqualTo(rejection);
  }

  @Test
  void namesTheFieldAtFault() {
    assertThatThrownBy(() -> RecordJson.readEvent(parse(EVENT.replace("\"seq\":1,", ""))))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("'seq' is missing");
    assertThatThrownBy(() -> RecordJson.readEvent(parse(EVENT.replace("[1.0,0.0,0.0]", "[1]"))))
        .hasMessage("'normal' is not three numbers, [x, y, z]");
    assertThatThrownBy(() -> RecordJson.readStatus(parse("{\"type\":\"LOST\",\"time\":1e300}")))
        .hasMessage("'time' is not a time in seconds");
  }

  private static JsonNode parse(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }
}
