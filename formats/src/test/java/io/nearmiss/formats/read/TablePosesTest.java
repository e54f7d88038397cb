package io.nearmiss.formats.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.Inputs.Result;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables of cases, a ~ stands for a line break. */
class TablePosesTest {
  private static final List<String> PLACES =
      List.of("500000 a 1.250 -2.000", "1000000 7 1200.500 4.000");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,body,x,y\n0.5,a,1.25,-2\n1,7,1200.5,4\n",
        "\ufefftime,body,x,y\r\n1,7.0,1200.5,4\r\n0.5,a,1.25,-2",
        "time,body,x,y\r0.5,a,1.25,-2\r1,7,1200.5,4\r",
        "sep=;\nTime;Body;X;Y;\n0,5;a;1,25;-2;\n;;;;\n1;7;1.200,5;4;\n",
        "time\tbody\tx\ty\n0,5\ta\t1,25\t-2\n1\t7\t1 200,5\t4\n",
        "  time  body  x  y\n  0,5 a 1,25 -2  \n\n 1 7 1200,5 4\n",
        "| t | id | x | y |\n|---|---|---|---|\n| 0.5 | a | 1.25 | -2 |\n| 1 | 7 | 1200.5 | 4 |\n",
        "\"time\",\"body\",\"x\",\"y\"\n\"0,5\",\"a\",\"1,25\",\"-2\"\n\"1\",\"7\",\"1200,5\",\"4\"\n",
        "time, body, x, y\n0.5, \"a\", 1.25, -2\n1, 7, \"1,200.5\", 4\n",
        "Fleet export,2025,3\n\n# by night\nt,robot_id,pos_x,pos_y\n0.5,a,1.25,-2\n# 0.7,a,9,9\n1,7,1200.5,4\n",
        "# time and x are exact\n# Time [ms]  ID  x [mm]  y [mm]\n500 a 1250 -2000\n1000 7 1200500 4000\n",
        "t,id,x,y\nms,,cm,cm\n500,a,125,-200\n1000,7,120050,400\n",
        "id,y_m,note,x_m,agent,timeUs\n1,-2,\"two\nlines, \"\"quoted\"\"\",1.25,a,5e5\n2,4,5\" wheel,1200.5,7,1e6\n",
        "time,body,x,y,site\n0.5,a,1.25,-2\ntime,body,x,y,site\n1,7,1200.5,4,\n",
        "%time,name,field.pose.position.x,field.pose.position.y\n0.5,a,1.25,-2\n1,7,1200.5,4\n"
      })
  void readsTheUsualRespellings(String table) throws IOException {
    Result result = read(table);
    assertThat(result.faults()).isEmpty();
    assertThat(result.places()).isEqualTo(PLACES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '5 a 1.25 9 -2 0~1.0e+01 7.0e+00 1200.5 9 4 0'       | --columns frame,body,x,-,y --fps 10
          'a,b,c,d~500,a,1.25,-2~1000,7,1200.5,4'              | --columns time_ms,body,x,y
          'when [ms],b,c,d~500,a,1.25,-2~1000,7,1200.5,4'      | --columns *.csv=time,body,x,y
          'time,body,y,x~0.5,a,1.25,-2~1,7,1200.5,4'           | --columns time,body,x,y
          'time,body,y,x~0.5,a,1.25,-2~1,7,1200.5,4'           | --map x=y,y=x
          'time[ms],who,body,x,y~5e5,a,q,1.25,-2~1e6,7,q,1200.5,4' | --map body=WHO --time-unit us
          't,id,x [px],y [px]~0.5,a,125,-200~1,7,120050,400'   | --length-unit cm
          't_ms;id;x;y~500;a;1.250;-2.000~1.000;7;1.200.500;4.000' | --decimal comma --length-unit mm
          'day,at,id,x,y~1970-01-01,00:00:00.5,a,1.25,-2~1970-01-01,00:00:01,7,1200.5,4' | --map time=day+at
          """)
  void letsAFlagBeatTheHeader(String table, String flags) throws IOException {
    Result result = read(table.replace('~', '\n'), flags.split(" "));
    assertThat(result.faults()).isEmpty();
    assertThat(result.places()).isEqualTo(PLACES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '1 2 3 4 5 6 7 8'                            | --columns
          'frame,id,x,y~1,a,2,3'                       | --fps
          'when,id,x,y~1,a,2,3'                        | --map time=NAME
          't,id,name,x,y~1,1,a,2,3'                    | --map body=NAME
          't,id,x,x,y~1,a,2,2,3'                       | --columns
          't,id,x [px],y [px]~1,a,2,3'                 | --length-unit
          't,id,x_mm,y_mm,z~1,a,2,3,4'                 | --length-unit
          't,id,x,y,heading~1,a,2,3,270'               | --angle-unit
          't,id,lat,lon,altitude~1,a,47,8,38000'       | --length-unit ft
          't,id,x,y~929000000000,a,2,3'                | --time-unit
          't,id,x,y~1,a,"1,250",3'                     | --decimal
          't;id;x;y~1;a;1.250;3'                       | --decimal
          't,id,x,y~01/02/2024 10:00,a,2,3'            | --date-order
          't,id,x,y~0,5,a,2,5,3,5'                     | number of cells is 7, not 4
          't,id,x,y~1,a,2,3~t,id,y,x~1,a,2,3'          | line 3 begins a table
          'Dear reader,~nothing is here.'              | holds no poses
          'PAR1 1 2'                                   | Parquet
          """)
  void stopsAndNamesTheCause(String table, String cause) {
    assertThatThrownBy(() -> read(table.replace('~', '\n')))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("poses.csv: ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --map site=storey            | no file has a column
          --columns time,body,x,why    | 'why'
          --columns time,body,x,y,z    | names 5 columns
          --columns *.dat=time,x,y     | applies to no table
          --fps 0                      | above zero
          """)
  void refusesAFlagThatFitsNothing(String flags, String cause) {
    assertThatThrownBy(() -> read("t,id,x,y\n1,a,2,3\n", flags.split(" ")))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining(cause.replace("'", ""));
  }

  @Test
  void losesOnlyTheBadRows() throws IOException {
    Result result =
        read(
            String.join(
                "\n",
                "time,body,x,y,site",
                "0.5,a,1.25,-2,",
                "0.6,\"a,1,2,",
                "#DIV/0!,a,1,2,",
                "0.7,a,n/a,2,",
                "0.8,,1,2,",
                "0,9,a,1,2,s",
                "x".repeat(Lines.LONGEST * 2),
                "1,\"7\",1200.5,4,",
                "2,a,1,2"));
    assertThat(result.places()).isEqualTo(PLACES);
    assertThat(result.faults())
        .map(fault -> fault.substring(0, Math.min(fault.length(), 24)))
        .containsExactlyInAnyOrder(
            "3: its number of cells i",
            "4: time '#DIV/0!' is nei",
            "5: x 'n/a' is not a numb",
            "6: body is empty",
            "7: its number of cells i",
            "8: the line is over 1 MB",
            "10: the file ends in the");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UTF-8", "windows-1252", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
  void readsAnAccentFarIntoTheFile(String encoding) throws IOException {
    String table = "t,id,x,y\r\n" + "0,a,1,2\r\n".repeat(10_000) + "1,Zo\u00eb\u20ac,1,2\r\n";
    Result result =
        new Inputs(folder).with("p.csv", table.getBytes(Charset.forName(encoding))).read();
    ReceivedPose last = result.poses().get(10_000);
    assertThat(last.body()).isEqualTo("Zo\u00eb\u20ac");
    assertThat(last.source().position()).isEqualTo(10_002);
  }

  @Test
  void keepsIdsThatBeginLikeComments() throws IOException {
    assertThat(read("id,t,x,y\n#1,0,1,2\n# 3,0,1,2\n#2,0,1,2\n").poses())
        .map(ReceivedPose::body)
        .containsExactly("#1", "#2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# a flight\n1403715273.262143 1 2 3 0 0 0.6 0.8\n",
        "# timestamp tx ty tz qx qy qz qw\n1.403715273262143e9 1 2 3 0 0 0.6 0.8\n",
        "1403715273262142976,1,2,3,0.8,0,0,0.6,9,9\n",
        "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [],"
            + " q_RS_z [], v_RS_R_x [m s^-1]\n1403715273262142976,1,2,3,0.8,0,0,0.6,9\n"
      })
  void recognisesTumAndEuroc(String table) throws IOException {
    ReceivedPose pose = read(table).poses().get(0);
    assertThat(pose)
        .isEqualTo(
            new ReceivedPose(
                1403715273262143L, "poses", 1, 2, 3, 0, 0, 0.6, 0.8, "", "", "", pose.source()));
  }

  @Test
  void saysHowItUnderstoodTheColumns() throws IOException {
    Result result =
        read("Shift 2\nts;tag;x [mm];y [mm];yaw_deg;volts\n1740839400250;a;1,5;2;90;24\n");
    assertThat(result.poses().get(0).qz()).isCloseTo(Math.sqrt(0.5), within(1e-12));
    assertThat(result.notes())
        .endsWith(
            "poses.csv: a table with semicolons and decimal commas, below 1 title line: time from"
                + " 'ts' (epoch ms, by its size), body from 'tag', x from 'x [mm]' (mm), y from"
                + " 'y [mm]' (mm), yaw from 'yaw_deg' (deg); not used: 'volts'"
                + System.lineSeparator());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          't,id,x,y~0,a,8.5456,47.3977~1,a,8.5457,47.3978'  | look like degrees
          't,id,x,y,yaw~0,a,1,2,90'                         | --angle-unit
          't,truck,x,y~0,a,1,2~0,b,5,6'                     | --map body=NAME
          't,id,x,y~5,a,1,2~1740839400250,a,5,6'            | --time-unit
          't,id,x,y'                                        | no rows
          ' '                                               | empty
          """)
  void warnsOfALikelyMisreading(String table, String doubt) throws IOException {
    assertThat(read(table.replace('~', '\n')).notes().lines())
        .anyMatch(line -> line.startsWith("warning: ") && line.contains(doubt));
  }

  private Result read(String table, String... flags) throws IOException {
    return new Inputs(folder).with("poses.csv", table).read(flags);
  }
}
