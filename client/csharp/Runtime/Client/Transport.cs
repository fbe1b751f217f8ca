// Carries a session's bytes, and makes a new connection whenever the session asks for one.
using System;
using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Statecast {
  sealed unsafe class Transport {
    const double RetrySeconds = 0.5;
    /// <summary>The longest try at resuming, so that several fit into a grace period.</summary>
    const double RedialSeconds = 3;

    readonly IntPtr session;
    readonly Rotation nodes;
    double connectTimeout;
    readonly Stopwatch clock = Stopwatch.StartNew();
    Connection connection;
    bool isInUse;  // The session has been told of the connection.
    double dialled;
    double now;

    public Transport(IntPtr session, string url, TicketRequest request, double connectTimeout) {
      this.session = session;
      this.connectTimeout = connectTimeout;
      Uri server = Address.Parse(url);
      if (server != null) {
        nodes = new Rotation(server);
        connection = new Connection(nodes.Next(), request, clock);
      } else {
        Close(Reason.BadUrl, Address.Rule);
      }
    }

    /// <summary>Null until the first ticket has come.</summary>
    public string Room { get; private set; }

    public void Update() {
      if (connection != null) Receive();
      now = clock.Elapsed.TotalSeconds;
      Native.statecast_update(session, now);
      if (isInUse) Send();

      if (Native.statecast_get_status(session)->IsClosed != 0) {
        Drop();
      } else if (Native.statecast_is_lost(session) != 0) {
        if (isInUse) Drop();
        if (connection == null && now >= dialled + RetrySeconds) Redial();
      }
    }

    public void Leave() {
      Close(Reason.Left, "the client left");
      if (isInUse) {
        Send();
        connection.Close();
      }
      Drop();
    }

    void Receive() {
      // Read first, so that all that came before it is played first: a goodbye says more.
      Closure failure = connection.Failure;
      Grant grant = connection.Grant;
      if (!isInUse && grant != null) {
        isInUse = true;
        Room = grant.Room;
        nodes.Restart(grant);
        dialled = clock.Elapsed.TotalSeconds;
        Native.statecast_connect(session, Texts.Encode(grant.Ticket));
      }
      while (isInUse && connection.TryReceive(out Connection.Arrival arrival)) {
        now = Math.Max(now, arrival.Time);
        Native.statecast_receive(session, arrival.Bytes, (UIntPtr)arrival.Bytes.Length, now);
      }

      now = clock.Elapsed.TotalSeconds;
      if (failure == null && !connection.IsOpen && now > dialled + connectTimeout) {
        failure = new Closure(Reason.Unreachable, "the server did not answer in time");
      }
      if (failure == null) return;
      // Only "expired" says that the player has gone. After any other refusal, it tries again.
      bool isResuming = Native.statecast_is_lost(session) != 0;
      Reason reason =
          isResuming && failure.Reason != Reason.Expired ? Reason.Unreachable : failure.Reason;
      Native.statecast_lose(session, reason, Texts.Encode(failure.Message), now);
      Drop();
    }

    void Send() {
      for (;;) {
        UIntPtr size;
        IntPtr next = Native.statecast_poll_message(session, now, &size);
        if (next == IntPtr.Zero) return;
        var bytes = new byte[(int)size];
        Marshal.Copy(next, bytes, 0, bytes.Length);
        connection.Send(bytes);
      }
    }

    void Redial() {
      dialled = now;
      connectTimeout = Math.Min(connectTimeout, RedialSeconds);
      string key = Texts.Decode(Native.statecast_resume_key(session));
      connection = new Connection(nodes.Next(), new TicketRequest(key, Room), clock);
    }

    void Drop() {
      connection?.Abort();
      connection = null;
      isInUse = false;
    }

    void Close(Reason reason, string message) =>
        Native.statecast_close(session, reason, Texts.Encode(message));
  }
}
