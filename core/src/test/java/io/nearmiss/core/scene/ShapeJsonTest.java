package io.nearmiss.core.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeJsonTest {
  private static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text.replace('\'', '"'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'sphere','radius':0.5}",
        "{'type':'capsule','radius':0.5,'from':[1.0,2.0,3.0],'to':[4.0,5.0,6.0]}",
        "{'type':'box','size':[1.0,2.0,3.0]}",
        "{'type':'cylinder','radius':0.5,'length':2.0}",
        "{'type':'hull','points':[[0.0,0.0,0.0],[0.0,0.0,3.0],[0.0,2.0,0.0],[1.0,0.0,0.0]]}",
        "{'type':'compound','parts':[{'type':'sphere','radius':1.0,'position':[1.0,2.0,3.0]},"
            + "{'type':'box','size':[1.0,2.0,3.0],'orientation':[0.0,1.0,0.0,0.0]}]}"
      })
  void writesWhatItRead(String text) throws IOException {
    assertThat(ShapeWriter.write(ShapeReader.read(json(text)).shape())).isEqualTo(json(text));
  }

  @Test
  void aRefusalNamesTheKeyAlone() {
    assertThatThrownBy(
            () ->
                ShapeReader.read(
                    json("{'type':'compound','parts':[{'type':'sphere','radius':-1}]}")))
        .isInstanceOf(UnusableInputException.class)
        .hasMessage("parts[0].radius: expected a number above 0, up to 1000000, but found -1");
  }
}
