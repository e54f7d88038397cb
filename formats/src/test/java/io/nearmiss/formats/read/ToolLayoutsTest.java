package io.nearmiss.formats.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.Inputs.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as tracking, flight and capture tools write them. */
class ToolLayoutsTest {
  private static final List<String> TWO_BODIES =
      List.of("1000000 a 1.000 2.000", "1000000 b 3.000 4.000");
  private static final String A = "{\"id\":\"a\",\"x\":1,\"y\":2}";
  private static final String B = "{\"id\":\"b\",\"x\":3,\"y\":4}";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,a_x,a_y,b_x,b_y\n1,1,2,3,4\n",
        "t,/a/odom/pose/pose/position/x,/a/odom/pose/pose/position/y,/a/odom/twist/linear/x,/a/odom/twist/linear/y,/b/pose/position/x,/b/pose/position/y\n1,1,2,9,9,,\n1,,,,,3,4\n",
        "{\"now\":1,\"robots\":["
            + A
            + ","
            + B
            + "],\"path\":[{\"id\":\"n\",\"x\":0,\"y\":0}]}\n{\"now\":2,\"robots\":[]}",
        "{\"robots\":{\"a\":{\"x\":1,\"y\":2},\"b\":{\"x\":3,\"y\":4}},\"time\":1}",
        "[{\"tagId\":\"a\",\"timestamp\":1,\"data\":{\"coordinates\":{\"x\":1,\"y\":2}}}]\n[{\"tagId\":\"b\",\"timestamp\":1,\"data\":{\"coordinates\":{\"x\":3,\"y\":4}}}]",
        "a {\"t\":1,\"x\":1,\"y\":2}\nb {\"t\":1,\"x\":3,\"y\":4}\n",
        "{\"tst\":1,\"topic\":\"tags\",\"payload\":"
            + A
            + "}\n{\"tst\":1,\"topic\":\"b\",\"payload\":\"{\\\"x\\\":3,\\\"y\\\":4}\"}",
        "Format Version,1.23,Length Units,Meters\n\n,Type,Rigid Body,Rigid Body,Rigid Body,Rigid Body,Rigid Body,Rigid Body\n,Name,a,a,a,b,b,b\n,,Position,Position,Position,Position,Position,Position\nFrame,Time (Seconds),X,Y,Z,X,Y,Z\n0,1,1,0.5,-2,3,0.5,-4\n"
      })
  void readsSeveralBodiesToARecordOrBehindATopic(String text) throws IOException {
    Result result = read(text);

    assertThat(result.places()).isEqualTo(TWO_BODIES);
    assertThat(result.faults()).isEmpty();
    assertThat(result.notes()).doesNotContain("warning");
  }

  @Test
  void takesWhatStandsBesideThePosition() throws IOException {
    String state =
        "{\"name\":\"a\",\"location\":{\"t\":{\"sec\":7,\"nanosec\":250000000},\"x\":1,\"y\":2,\"z\":3,\"yaw\":1,\"level_name\":\"L2\"}}";

    for (String[] flags :
        List.of(new String[0], new String[] {"--map", "time=location.t.sec,x=location.x"})) {
      ReceivedPose pose = read(state, flags).poses().get(0);
      assertThat(List.of(pose.time(), pose.y(), pose.z(), pose.site()))
          .isEqualTo(List.of(7_250_000L, 2.0, 3.0, "L2"));
      assertThat(pose.qz()).isCloseTo(Math.sin(0.5), within(1e-12));
    }
  }

  @Test
  void turnsAnAutopilotsAxesSoThatZIsUp() throws IOException {
    // 1 m north, 2 m east and 3 m up, facing north.
    ReceivedPose pose =
        read("t,x,y,z,q[0],q[1],q[2],q[3]\n0,1,2,-3,1,0,0,0\n", "--axes", "ned").poses().get(0);

    assertThat(
            new double[] {pose.x(), pose.y(), pose.z(), pose.qx(), pose.qy(), pose.qz(), pose.qw()})
        .containsExactly(
            new double[] {2, 1, 3, 0, 0, Math.sqrt(0.5), Math.sqrt(0.5)}, within(1e-12));
  }

  @Test
  void rejectsAnUnknownHeightButPutsABodyWithNoneOnTheFloor() throws IOException {
    Result result = read("t,id,x,y,z\n0,drone,0,0,\n1,drone,1,0,40\n2,drone,2,0,\n0,cart,9,9,\n");

    assertThat(result.places()).containsExactly("0 cart 9.000 9.000", "1000000 drone 1.000 0.000");
    assertThat(result.faults()).containsExactly("2: its z is missing", "4: its z is missing");
  }

  /** Rows are parted by semicolons. The advice, once followed, must leave nothing to warn of. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t,id,x,y,hgt;0,a,0,0,5;1,a,9,0,5 | --map z=hgt",
        "t,id,x,y,down;0,a,0,0,-5;1,a,9,0,-5 | --map z=down --axes ned",
        "t,id,x,y,z;0,a,0,0.5,0;1,a,3,0.5,4 | --axes y-up",
        "t,id,x,y,bearing;0,a,0,0,0.1;1,a,9,0,0.1 | --map yaw=bearing",
        "t,id,x,y,deck;0,a,0,0,A;0,b,5,5,B | --map site=deck",
        "t,ag_id,x,y;0,p,0,0;0,q,5,5;1,p,1,0;1,q,5,7 | --map body=ag_id",
        "t,id,x,y,yaw_deg,roll;0,a,0,0,0,20;1,a,9,0,0,8 | --angle-unit deg",
        "t,id,x,y,yaw_deg;0,a,0,0,90;1,a,1,0,90;2,a,2,0,90;3,a,3,0,90;4,a,4,0,90;5,a,5,0,90 | --compass",
        "t,id,x,y;0,a,0,0;0,b,0,0;1,a,5,0;1,b,0,7 | --own-origins",
        "t,id,x,y;0,1,0,0;1,2,1,0;2,3,2,0;3,4,3,0;4,5,4,0;5,6,5,0 | --map body=-"
      })
  void warnsWithTheFlagThatSettlesADoubt(String rows, String advice) throws IOException {
    String table = rows.replace(';', '\n') + "\n";

    assertThat(read(table).notes()).contains("warning: ", advice);
    assertThat(read(table, advice.split(" ")).notes()).doesNotContain("warning");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t,id,x,y;0,a,0,0;1,a,1,0;2,a,2,0;3,a,3,0;4,a,4,0;0,a,0,5;1,a,1,5;2,a,2,5;3,a,3,5 | :7: the clock of 'a' restarts",
        "t,id,x,y;0,a,9,7;0.1,a,0,0;0.2,a,0,0;0.3,a,9.3,7 | :3: 'a' leaps to 0, 0 and back",
        "t,id,x,y;0,cart,0,0;1,Cart,5,0 | differ only in case",
        "t,id,x,y;0,caf\u00e9 1,0,0;1,cafe\u0301\u00a01,5,0 | spaces or encoding",
        "t,id,x,y;0,a,1,0;0,b,1.2,0;1,a,6,0;1,b,6.2,0 | move together throughout",
        "t,id,lat,lon;0,a,47,8;1,a,47,8;0,b,35,139 | km from the origin"
      })
  void warnsOfPathsThatAreHardToBelieve(String rows, String warning) throws IOException {
    assertThat(read(rows.replace(';', '\n') + "\n").notes()).contains(warning);
  }

  @Test
  void followsEachPathThroughAFileOfSeveralBatches() throws IOException {
    StringBuilder table = new StringBuilder("t,id,x,y\n");
    for (int row = 0; row < 300_000; row++) {
      table.append(row % 200_000 / 2).append(row % 2 == 0 ? ",a,9,9\n" : ",b,5,5\n");
    }

    assertThat(read(table.toString()).notes()).contains(":200002: the clock of 'a' restarts");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // An aircraft's flights, out of order.
        "t,id,x,y;0,a,0,0;1,a,1,0;9000,a,0,0;9001,a,1,0;4000,a,0,0;4001,a,1,0;4002,a,2,0;4003,a,3,0",
        // Two drones, one above the other, that fly the same legs in opposite directions.
        "t,id,x,y,z;0,a,1,0,1;1,a,3,0,1;2,a,-1,0,1;3,a,1,0,1;0,b,1,0,1.3;1,b,-1,0,1.3;2,b,3,0,1.3;3,b,1,0,1.3",
        // Two of a fleet that begin in a collision.
        "t,id,x,y;0,a,5,5;0,b,5,5;0,c,9,0;0,d,0,9;1,a,6,5;1,b,5,7;1,c,9,1;1,d,1,9"
      })
  void saysNothingOfPathsThatAreOnlyUnusual(String rows) throws IOException {
    assertThat(read(rows.replace(';', '\n') + "\n").notes()).doesNotContain("warning");
  }

  @Test
  void saysWhatAListOfBodiesLacksAndThenReadsItsRotation() throws IOException {
    String tf =
        "{\"transforms\":[{\"stamp\":1,\"child_frame_id\":\"a\",\"transform\":{\"translation\":{\"x\":1,\"y\":2},\"rotation\":{\"x\":0,\"y\":0,\"z\":0.6,\"w\":0.8}}}]}";

    assertThatThrownBy(() -> read(tf)).hasMessageContaining("in 'transforms', it names no body");
    assertThat(read(tf, "--map", "body=child_frame_id").poses())
        .singleElement()
        .matches(pose -> pose.y() == 2 && pose.qz() == 0.6 && pose.qw() == 0.8);
  }

  @Test
  void keepsTheAltitudeBesideALatitudeOfAnyName() throws IOException {
    String osd = "drones/7/osd {\"t\":1,\"data\":{\"latitude\":47,\"longitude\":8,\"height\":31}}";
    String feature = "{\"t\":1,\"geometry\":{\"coordinates\":[8,47,31]}}";

    assertThat(read(osd).poses().get(0).z()).isCloseTo(31, within(1e-6));
    assertThat(
            read(feature, "--map", "lon=geometry.coordinates.0,lat=geometry.coordinates.1")
                .poses()
                .get(0)
                .z())
        .isCloseTo(31, within(1e-6));
  }

  @Test
  void takesAShipsHeadingOf511ForNone() throws IOException {
    assertThat(read("t,mmsi,lat,lon,heading\n0,1,47,8,511\n").poses().get(0).qw()).isEqualTo(1);
  }

  @Test
  void findsTheHalvesOfAStampInEitherOrder() throws IOException {
    String state =
        "{\"location\":{\"y\":2,\"x\":1,\"t\":{\"nanosec\":5000,\"sec\":7}},\"name\":\"a\"}";

    assertThat(read(state).places()).containsExactly("7000005 a 1.000 2.000");
  }

  @Test
  void saysNothingOfColumnsThatCannotMatter() throws IOException {
    String table =
        "t,id,x,y,vel_z,steering_angle,width,height,battery_level,level\n0,a,0,0,1,1,2,2,90,1\n1,a,9,0,2,2,2,2,80,1\n";

    assertThat(read(table).notes()).doesNotContain("warning");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t,id,lat,lon,baroaltitude,geoaltitude;0,a,47,8,900,950 | --map alt=NAME",
        "t,id,lat,lon;0,a,473977420,85455940 | --degrees-e7",
        "t,id,x,y;01/02/2025 10:00:00,a,0,0 | --date-order",
        "t,robot,odom_x,odom_y,amcl_x,amcl_y;0,a,0,0,1,1 | --map x=NAME"
      })
  void refusesWhatCouldBeReadInTwoWays(String rows, String advice) {
    assertThatThrownBy(() -> read(rows.replace(';', '\n') + "\n"))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining(advice);
  }

  private Result read(String text, String... flags) throws IOException {
    return new Inputs(folder).with("log.txt", text).read(flags);
  }
}
