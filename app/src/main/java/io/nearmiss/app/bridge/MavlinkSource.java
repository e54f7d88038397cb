package io.nearmiss.app.bridge;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.mavlink.Frame;
import io.nearmiss.formats.mavlink.FrameScanner;
import io.nearmiss.formats.mavlink.MavlinkPoses;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Listens for MAVLink on a UDP port. It sends nothing, so it cannot disturb a vehicle. */
final class MavlinkSource implements AutoCloseable {
  private static final int LONGEST_DATAGRAM = 65_535;
  private static final int RECEIVE_BUFFER_BYTES = 4 << 20;
  private static final int MOST_SENDERS = 1_024;

  private final DatagramSocket socket;
  private final MavlinkPoses poses;
  private final Forwarder forwarder;
  private final RecordSource source;

  /** A radio's gateway cuts datagrams anywhere, so each sender's bytes are a stream. */
  private final Map<SocketAddress, FrameScanner> scanners = new HashMap<>();

  private volatile @Nullable Exception failure;

  MavlinkSource(
      InetSocketAddress address, MavlinkPoses poses, Forwarder forwarder, PrintWriter err) {
    this.poses = poses;
    this.forwarder = forwarder;
    try {
      socket = new DatagramSocket(address);
      socket.setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
    } catch (IOException e) {
      throw new UnusableInputException(
          "--mavlink: cannot listen on %s:%d (%s); give an address of this machine, and a port that no ground station uses"
              .formatted(address.getHostString(), address.getPort(), e.getMessage()),
          e);
    }
    String name = "udp://" + address.getHostString() + ":" + socket.getLocalPort();
    source = RecordSource.inFile(name, 0);
    Thread thread = new Thread(this::listen, "bridge from MAVLink");
    thread.setDaemon(true);
    thread.start();
    err.println("Listening for MAVLink on " + name + ".");
  }

  void requireSound() {
    Exception cause = failure;
    if (cause != null) {
      throw new IllegalStateException("cannot read " + source.name(), cause);
    }
  }

  @Override
  public void close() {
    socket.close();
  }

  private void listen() {
    byte[] bytes = new byte[LONGEST_DATAGRAM];
    try {
      while (true) {
        DatagramPacket packet = new DatagramPacket(bytes, bytes.length);
        socket.receive(packet);
        long arrival = Micros.of(Instant.now());
        if (scanners.size() > MOST_SENDERS) {
          scanners.clear();
        }
        scanners
            .computeIfAbsent(packet.getSocketAddress(), sender -> new FrameScanner())
            .accept(bytes, packet.getLength(), frame -> forward(frame, arrival));
      }
    } catch (IOException | RuntimeException e) {
      failure = socket.isClosed() ? null : e;
    }
  }

  private void forward(Frame frame, long arrival) {
    Reading reading = poses.read(frame, arrival, source);
    if (reading != null) {
      forwarder.offer(List.of(reading));
    }
  }
}
