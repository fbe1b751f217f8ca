// Performs a session's requests, and carries its bytes.
using System;
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  sealed unsafe class Transport {
    const int AnswerBytes = 16 << 10;

    readonly IntPtr session;
    readonly Stopwatch clock = Stopwatch.StartNew();
    double now;

    // At most one of a post and a connection is under way.
    Task<Http.Response> post;
    CancellationTokenSource abortPost;
    Connection connection;
    string url;
    double deadline;

    public Transport(IntPtr session, string server) {
      this.session = session;
      Native.statecast_join(session, Texts.Encode(server));
      Serve();
    }

    /// <summary>Null until the first ticket has come.</summary>
    public RoomInfo Room { get; private set; }

    public void Update() {
      // What has arrived goes in before the session looks at its deadlines, so that a game which
      // has stalled does not take the server for late.
      if (post != null && post.IsCompleted) Answer();
      if (connection != null) Receive();
      now = clock.Elapsed.TotalSeconds;
      Native.statecast_update(session, now);
      Serve();
    }

    public void Leave() {
      Native.statecast_close(session, Reason.Left, Texts.Encode("the client left"));
      Serve();
    }

    void Answer() {
      Task<Http.Response> done = post;
      post = null;
      now = clock.Elapsed.TotalSeconds;
      if (done.Status == TaskStatus.RanToCompletion) {
        byte[] body = done.Result.Body;
        Native.statecast_answer(session, done.Result.Status, body, (UIntPtr)body.Length, now);
      } else {
        string cause = done.Exception?.GetBaseException().Message ?? "it did not answer";
        Lose(Closure.Unreachable(url, cause));
      }
    }

    void Receive() {
      // Read first, so that all that came before it is played first: a goodbye says more.
      Closure failure = connection.Failure;
      while (connection.TryReceive(out Connection.Arrival arrival)) {
        now = Math.Max(now, arrival.Time);
        Native.statecast_receive(session, arrival.Bytes, (UIntPtr)arrival.Bytes.Length, now);
      }

      now = clock.Elapsed.TotalSeconds;
      if (failure == null && !connection.IsOpen && now > deadline) {
        failure = Closure.Unreachable(url, "it did not answer in time");
      }
      if (failure == null) return;
      // After a goodbye the session drops the connection, and must not hear of a second failure.
      Serve();
      if (connection != null) Lose(failure);
    }

    void Lose(Closure why) =>
        Native.statecast_lose(session, why.Reason, Texts.Encode(why.Message), now);

    void Serve() {
      for (;;) {
        if (connection != null) Send();
        Native.Request* request = Native.statecast_poll_request(session, now);
        if (request == null) return;
        Perform(request);
      }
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

    void Perform(Native.Request* request) {
      url = Texts.Decode(request->Url);
      switch (request->Type) {
        case Native.RequestType.Post:
          Post(url, Texts.Decode(request->Body));
          break;
        case Native.RequestType.Open:
          Open(request->Timeout);
          break;
        case Native.RequestType.HangUp:
          connection.Close();
          Drop();
          break;
        case Native.RequestType.Drop:
          Drop();
          break;
      }
    }

    void Post(string route, string json) {
      abortPost = new CancellationTokenSource();
      CancellationToken cancel = abortPost.Token;
      // On the pool, no await comes back to Unity's thread.
      post = Task.Run(() => Http.Ask(route, json, AnswerBytes, cancel));
    }

    /// <summary>A server waits less long for a Hello than a game may take to load a scene. So the
    /// session is told at once that the socket is open, and its Hello waits in the connection's
    /// queue, from which it goes out with no Update. The deadline is then ours to keep.</summary>
    void Open(double timeout) {
      Native.Room* room = Native.statecast_get_room(session);
      if (room != null) Room = new RoomInfo(room);
      deadline = now + timeout;
      connection = new Connection(url, clock);
      Native.statecast_opened(session);
    }

    void Drop() {
      if (post != null) Task.Run((Action)abortPost.Cancel);
      post = null;
      connection?.Abort();
      connection = null;
    }
  }
}
