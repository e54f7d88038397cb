package io.nearmiss.formats.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.regex.Pattern;

/** JSON syntax errors in words, without the parser's advice about its Java settings. */
public final class JsonFaults {
  private static final Pattern ADVICE =
      Pattern.compile("(?s)( \\((start marker|for \\w+ starting|not recognized)|: enable `|\n).*");

  private JsonFaults() {}

  public static String explain(JsonProcessingException fault) {
    return "it is not valid JSON: " + cause(fault);
  }

  public static String cause(JsonProcessingException fault) {
    return ADVICE.matcher(String.valueOf(fault.getOriginalMessage())).replaceFirst("");
  }
}
