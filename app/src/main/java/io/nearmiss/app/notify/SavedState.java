package io.nearmiss.app.notify;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.write.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that the notifier remembers. The place in the topics and the alerts not yet delivered are in
 * one file, so a kill at any moment can repeat an alert but cannot lose one.
 */
final class SavedState {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON =
      new ObjectMapper().setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);

  int version = VERSION;

  /** The topics and the cluster that {@link #offsets} are of. */
  String input = "";

  /** The next offset to read, by topic and partition. */
  Map<String, Long> offsets = new TreeMap<>();

  List<Alert> pending = new ArrayList<>();

  /** The alerts for which {@link #pending} had no room. */
  Map<AlertType, Long> overflow = new TreeMap<>();

  Map<String, CoolDowns.Entry> coolDowns = new HashMap<>();

  /** The ids of the latest events, oldest first. A monitor that restarts repeats some. */
  LinkedHashSet<String> seen = new LinkedHashSet<>();

  /** The status record of each body that was reported as not watched, oldest first. */
  LinkedHashMap<String, byte[]> unwatched = new LinkedHashMap<>();

  /** Whether the monitor was reported as down. */
  boolean monitorDown;

  /** The time of the latest heartbeat, by the monitor's clock, or 0. */
  long lastHeartbeat;

  /** The state in a file, or a new one if there is no file. */
  static SavedState read(Path file, String input) {
    SavedState state = new SavedState();
    state.input = input;
    String advice = "; choose another --state, or delete the file to start afresh";
    try {
      if (Files.exists(file)) {
        state = JSON.readValue(Files.readAllBytes(file), SavedState.class);
      }
    } catch (JacksonException e) {
      throw new UnusableInputException(file + " is damaged, or of a newer release" + advice, e);
    } catch (IOException e) {
      throw new UnusableInputException("--state: cannot read " + file, e);
    }
    if (state == null || state.version != VERSION) {
      throw new UnusableInputException(file + " is damaged, or of a newer release" + advice);
    }
    if (!state.input.equals(input)) {
      throw new UnusableInputException(
          "%s is about %s, not %s%s".formatted(file, state.input, input, advice));
    }
    return state;
  }

  void write(Path file) {
    try (AtomicFile out = AtomicFile.create(file)) {
      try {
        JSON.writeValue(out.stream(), this);
      } catch (IOException e) {
        throw out.fault(e);
      }
      out.commit();
    }
  }
}
