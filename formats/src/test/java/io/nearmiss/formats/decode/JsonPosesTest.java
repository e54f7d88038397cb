package io.nearmiss.formats.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.geometry.Transform;
import io.nearmiss.schemas.RejectionReason;
import java.io.IOException;
import java.util.Random;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class JsonPosesTest {
  private static final RecordSource SOURCE = RecordSource.inFile("poses", 7);
  private static final String VDA =
      "{'headerId':1,'timestamp':'1970-01-01T00:00:01.5Z','manufacturer':'acme','serialNumber':'7',"
          + "'agvPosition':{'x':1,'y':2,'theta':0,'mapId':'m','positionInitialized':true}}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'time':1.5,'body':'7','x':1,'y':2}",
        "{'time':'1.5','body':7.0,'x':'1','y':'2','z':null,'site':null}",
        "{'Timestamp':'1970-01-01T01:00:01.5+01:00','robotId':7,'posX':1,'posY':2}",
        "{'t_ms':1500,'id':7,'x_mm':1000,'yCm':200,'route':[{'x':5,'y':6}]}",
        "{'t':1.5,'id':7,'position':[1,2,0]}",
        "{'header':{'stamp':{'sec':1,'nanosec':500000000}},'name':'7',"
            + "'pose':{'position':{'x':1,'y':2},'orientation':{'x':0,'y':0,'z':0,'w':1}}}"
      })
  void readsUsualSpellings(String json) throws IOException {
    ReceivedPose expected =
        new ReceivedPose(1_500_000, "7", 1, 2, 0, 0, 0, 0, 1, "", "", "", SOURCE);
    assertThat(decode(json)).isEqualTo(expected);
    assertThat(decoder().decodeAll(new ObjectMapper().readTree(bytes(json)), SOURCE))
        .containsExactly(expected);
  }

  @Test
  void followsMappedPathsAndUnitsAfterATripToACluster() throws Exception {
    JsonPoseOptions options =
        options("--map", "time=at,body=kind+n,x=fix[1].e,y=fix.1.n", "--length-unit", "cm");
    String json = "{'at':2,'x':9,'kind':'ped','n':4,'fix':[{},{'e':100,'n':250}]}";
    assertThat(SerializationUtils.clone(options).decoder(null).decode(bytes(json), SOURCE))
        .isEqualTo(new ReceivedPose(2_000_000, "ped-4", 1, 2.5, 0, 0, 0, 0, 1, "", "", "", SOURCE));
  }

  @Test
  void skipsValuesUnderHugeKeysWithoutSpellingOutTheirPaths() {
    String key = "k".repeat(49_000);
    StringBuilder values = new StringBuilder("'v':0");
    for (int i = 0; i < 2_000; i++) {
      values.append(",'v").append(i).append("':0");
    }
    String nest = ("'" + key + "':{").repeat(7) + values + "}".repeat(7);

    assertThat(decode("{" + nest + ",'t':1,'id':'a','x':2,'y':3}"))
        .isEqualTo(new ReceivedPose(1_000_000, "a", 2, 3, 0, 0, 0, 0, 1, "", "", "", SOURCE));
  }

  @Test
  void turnsByYawThenPitchThenRoll() {
    Random random = new Random(2);
    JsonPoses decoder = decoder();
    for (int i = 0; i < 200; i++) {
      double[] half = random.doubles(3, -1.5, 1.5).toArray();
      String json =
          "{'t':0,'id':1,'x':0,'y':0,'yaw':%s,'pitch':%s,'roll':%s}"
              .formatted(2 * half[0], 2 * half[1], 2 * half[2]);
      ReceivedPose pose = (ReceivedPose) decoder.decode(bytes(json), SOURCE);
      Transform turn =
          new Transform(0, 0, 0, 0, 0, Math.sin(half[0]), Math.cos(half[0]))
              .compose(new Transform(0, 0, 0, 0, Math.sin(half[1]), 0, Math.cos(half[1])))
              .compose(new Transform(0, 0, 0, Math.sin(half[2]), 0, 0, Math.cos(half[2])));
      assertThat(new double[] {pose.qx(), pose.qy(), pose.qz(), pose.qw()})
          .containsExactly(
              new double[] {turn.qx(), turn.qy(), turn.qz(), turn.qw()}, within(1e-12));
    }
  }

  @Test
  void placesLatAndLonAboutTheOriginWithACompassHeading() {
    String json = "{'t':0,'id':1,'lat':0.001,'lon':0,'alt':130,'heading':0}";
    ReceivedPose pose =
        (ReceivedPose) options().decoder(new GeoOrigin(0, 0, 100)).decode(bytes(json), SOURCE);
    // A degree of latitude at the equator is 110,574 m; north is a quarter turn from x.
    assertThat(new double[] {pose.x(), pose.y(), pose.z(), pose.qz()})
        .containsExactly(new double[] {0, 110.574, 30, Math.sqrt(0.5)}, within(0.005));
    assertThat(((Unusable) decode(json)).detail()).contains("origin");
  }

  @Test
  void takesTheKafkaKeyForAMissingBody() {
    RecordSource keyed = new RecordSource("poses", 0, 1, "amr-3".getBytes(UTF_8), null);
    assertThat(((ReceivedPose) decoder().decode(bytes("{'t':0,'x':1,'y':2}"), keyed)).body())
        .isEqualTo("amr-3");
  }

  @Test
  void leavesStandardMessagesToTheirDecodersUnlessTold() {
    assertThat(((ReceivedPose) decode(VDA)).body()).isEqualTo("acme/7");
    assertThat(((Unusable) decode(VDA.replace("true", "false"))).reason())
        .isEqualTo(RejectionReason.NOT_LOCALISED);
    assertThat(decoder("--pose-format", "nearmiss").decode(bytes(VDA), SOURCE).trackKey())
        .isEqualTo("7");
    JsonPoses mapped = decoder("--map", "x=agvPosition.x,y=agvPosition.y");
    assertThat(((ReceivedPose) mapped.decode(bytes(VDA), SOURCE)).body()).isEqualTo("7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [1,2]                                          | not a JSON object
          {'t':0,'id':1,'x':1                            | not valid JSON
          {'t':0,'id':1,'x':1,'y':2}{}                   | more follows
          {'t':0,'id':1,'x':1}                           | --map y=NAME
          {'t':0,'x':1,'y':2}                            | --map body=NAME
          {'t':0,'id':1,'x':'far','y':2}                 | x 'far' is not a number
          {'t':0,'id':1,'x':null,'y':2}                  | x is empty
          {'t':0,'ts':1,'id':1,'x':1,'y':2}              | time could be any of 't', 'ts'
          {'t':0,'id':1,'x':1,'y':2,'qx':0,'qy':0,'qz':0} | no qw
          """)
  void namesTheCauseOfAFault(String json, String cause) {
    assertThat(((Unusable) decode(json)).detail()).contains(cause).doesNotContain("Source:");
  }

  @Test
  void neverThrowsOnDamagedBytes() {
    Random random = new Random(3);
    JsonPoses decoder = decoder();
    int poses = 0;
    for (int i = 0; i < 3000; i++) {
      byte[] json = bytes(i % 2 == 0 ? VDA : "{'time':1.5e0,'body':'a','x':1,'y':[2],'y':2}");
      for (int damage = random.nextInt(3); damage >= 0; damage--) {
        json[random.nextInt(json.length)] =
            random.nextBoolean() ? (byte) random.nextInt() : json[random.nextInt(json.length)];
      }
      poses += decoder.decode(json, SOURCE) instanceof ReceivedPose ? 1 : 0;
    }
    assertThat(poses).isBetween(1, 1500);
  }

  @Test
  void refusesFlagsThatMeanNothing() {
    assertThatThrownBy(() -> options("--map", "agent=body")).hasMessageContaining("FIELD=NAME");
    assertThatThrownBy(() -> options("--time-unit", "m")).hasMessageContaining("s|ms|us|ns");
  }

  private static Reading decode(String json) {
    return decoder().decode(bytes(json), SOURCE);
  }

  private static JsonPoses decoder(String... flags) {
    return options(flags).decoder(null);
  }

  private static JsonPoseOptions options(String... flags) {
    JsonPoseOptions options = new JsonPoseOptions();
    new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(flags);
    return options;
  }

  private static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }
}
