// One stay on one server, as a game sees it.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Statecast {
  public sealed class ClientOptions {
    /// <summary>The game's join parameters. Those left out take their defaults.</summary>
    public Values Parameters;
    /// <summary>The room to join, which opens if it is not there; or "*" for any that has a free
    /// seat and the same RoomParameters. Null or empty means "main".</summary>
    public string Room;
    /// <summary>The game's room parameters. They count only when a room is opened or matched.
    /// </summary>
    public Values RoomParameters;
    /// <summary>From the game's own backend, for a server that has a secret.</summary>
    public string Token;
    /// <summary>The ResumeKey of an earlier client in Room, to take up its player. If that player
    /// has left, the client joins as a new one.</summary>
    public string ResumeKey;
    /// <summary>The Guest of an earlier client of the same server or cluster, to load its saved
    /// player.</summary>
    public string Guest;
    /// <summary>Ticks by which the timeline trails the server; 0 adapts to the network.</summary>
    public double InterpolationDelay;
    public bool Predict = true;
    public bool Resume = true;
    public bool InputOnEveryTick;
    /// <summary>Seconds for each step of joining: the ticket, and the WebSocket.</summary>
    public double ConnectTimeout = 5;
    /// <summary>Seconds for which the server may say nothing.</summary>
    public double SilenceTimeout = 15;

    internal ClientOptions Copy() => (ClientOptions)MemberwiseClone();
  }

  public struct Statistics {
    /// <summary>Seconds. Zero until the first frame.</summary>
    public double RoundTrip;
    /// <summary>Ticks.</summary>
    public double InterpolationDelay;
    public bool IsPredicting;
    /// <summary>Times that the server moved the player off its prediction.</summary>
    public ulong Corrections;
  }

  /// <summary>Use it on one thread, and dispose of it. A failure of the network is never thrown:
  /// it becomes the Closure.</summary>
  public sealed unsafe class Client : IDisposable {
    readonly Texts texts = new Texts();
    readonly List<uint> entities = new List<uint>();
    readonly Queue<GameEvent> events = new Queue<GameEvent>();
    readonly Sample sample;
    readonly Transport transport;
    IntPtr session;  // Zero once disposed, which the library takes as a call to do nothing.
    Native.Status status = new Native.Status { Speed = 1 };
    Native.Game* sourceOfGame;
    int epoch;  // Counts the restarts of the timeline.

    /// <summary>Raised inside Update, once for each event, when the timeline reaches it.</summary>
    public event Action<GameEvent> Happened;

    /// <summary>The URL starts with http, https, ws or wss.</summary>
    public Client(string url, ClientOptions options = null) {
      CheckLibrary();
      options = options ?? new ClientOptions();
      sample = new Sample(texts);
      session = CreateSession(options);
      transport = new Transport(session, url);
    }

    /// <summary>The listed rooms of a server, or of its whole cluster. The task fails with an
    /// IOException if no list has come within five seconds.</summary>
    public static Task<RoomInfo[]> ListRoomsAsync(string url) {
      CheckLibrary();
      var rooms = new Rooms(url);
      // On the pool, no await comes back to Unity's thread, which may be waiting for the result.
      return Task.Run(() => rooms.List());
    }

    /// <summary>The room's name. Null until the server has given a ticket for it.</summary>
    public string Room => transport.Room?.Name;
    /// <summary>Those that the room really has. Null for as long as Room is.</summary>
    public Values RoomParameters => transport.Room?.Parameters;
    /// <summary>A secret with which a later client can take up this player. Empty if the client
    /// cannot resume, as before a new player's first frame.</summary>
    public string ResumeKey => Texts.Decode(Native.statecast_resume_key(session));
    /// <summary>The secret under which a server that takes no tokens saves this player, or else
    /// empty. It may change as Game is first set. Store it, and give it to no other server.
    /// </summary>
    public string Guest => Texts.Decode(Native.statecast_guest(session));
    /// <summary>Null until the server has answered. An Update with a reload replaces it, before it
    /// raises any event.</summary>
    public Game Game { get; private set; }
    /// <summary>Null until the client has ended.</summary>
    public Closure Closure { get; private set; }
    /// <summary>The timeline, in ticks. It goes back only with a Gap that IsRestart.</summary>
    public double Time => status.Time;
    /// <summary>Every change through this tick has arrived.</summary>
    public uint CompleteTick => status.CompleteTick;
    public bool IsPaused => status.IsPaused != 0;
    /// <summary>Seconds of the game in one real second: 1, except in a replay.</summary>
    public double Speed => status.Speed;
    /// <summary>From when the connection is lost until the game goes on, or ends.</summary>
    public bool IsResuming => status.IsReconnecting != 0 && Closure == null;
    /// <summary>From when the player leaves for another room until it arrives.</summary>
    public bool IsTravelling => status.IsTravelling != 0 && Closure == null;
    /// <summary>Those in view, by rising id. A foreach would allocate: use the indexer.</summary>
    public IReadOnlyList<uint> Entities => entities;

    public Statistics Statistics => new Statistics {
      RoundTrip = status.RoundTrip, InterpolationDelay = status.InterpolationDelay,
      IsPredicting = status.IsPredicting != 0, Corrections = status.Corrections,
    };

    /// <summary>Call it on every frame. It never waits for the network.</summary>
    public void Update() {
      if (session == IntPtr.Zero) return;
      transport.Update();
      ReadTimeline();
      // Through a queue of our own, so that a handler may do anything, even throw or dispose.
      while (events.Count > 0) {
        GameEvent next = events.Dequeue();
        if (next.Type == GameEventType.Close) Closure = new Closure(next.Reason, next.Message);
        Happened?.Invoke(next);
      }
    }

    /// <summary>Null if the entity is not in view.</summary>
    public Sample Sample(uint entity) => Sample(entity, Time);

    /// <summary>The same, up to two seconds behind the timeline.</summary>
    public Sample Sample(uint entity, double time) =>
        sample.Show(session, Native.statecast_sample_entity(session, entity, time), epoch);

    /// <summary>The player as it should be drawn now: predicted, if it can be.</summary>
    public Sample SamplePlayer() =>
        sample.Show(session, Native.statecast_sample_player(session), epoch);

    // Each returns false, and does nothing, unless Game has a control of that name and type.

    public bool SetButton(string name, bool down) =>
        Native.statecast_set_button(session, texts.Lend(name), Convert.ToByte(down)) != 0;

    public bool SetAxis(string name, double value) =>
        Native.statecast_set_axis(session, texts.Lend(name), value) != 0;

    /// <summary>Along the server's X and Z.</summary>
    public bool SetStick(string name, double x, double z) =>
        Native.statecast_set_stick(session, texts.Lend(name), x, z) != 0;

    public bool SetAngle(string name, double degrees) =>
        Native.statecast_set_angle(session, texts.Lend(name), degrees) != 0;

    public bool SetPoint(string name, Vector point) =>
        Native.statecast_set_point(session, texts.Lend(name), point.X, point.Y, point.Z) != 0;

    public bool SetEntity(string name, uint entity) =>
        Native.statecast_set_entity(session, texts.Lend(name), entity) != 0;

    // The same, with the keys that `statecast types` prints.

    public bool SetButton(ButtonKey key, bool down) => SetButton(key.Name, down);
    public bool SetAxis(AxisKey key, double value) => SetAxis(key.Name, value);
    public bool SetStick(StickKey key, double x, double z) => SetStick(key.Name, x, z);
    public bool SetAngle(AngleKey key, double degrees) => SetAngle(key.Name, degrees);
    public bool SetPoint(PointKey key, Vector point) => SetPoint(key.Name, point);
    public bool SetEntity(EntityKey key, uint entity) => SetEntity(key.Name, entity);

    /// <summary>Queues one of the game's messages. Returns false before the server has answered
    /// and after the close. Any other failure comes as a Refusal.</summary>
    public bool Send(string name, Values values = null) {
      IntPtr fields = values?.ToNative() ?? IntPtr.Zero;
      try {
        return Native.statecast_send(session, texts.Lend(name), fields) != 0;
      } finally {
        Native.statecast_values_destroy(fields);
      }
    }

    public bool Send(TypedMessage message) => Send(message.MessageName, message);

    /// <summary>Leaves the game, after the messages that are waiting. It raises no event, and
    /// waits a quarter of a second at most for the server's answer.</summary>
    public void Dispose() {
      if (session == IntPtr.Zero) return;
      Closure = Closure ?? new Closure(Reason.Left, "the client left");
      transport.Leave();
      Native.statecast_destroy(session);
      session = IntPtr.Zero;
      sample.Show(session, null, epoch);
      entities.Clear();
      events.Clear();
    }

    static void CheckLibrary() {
      if (Native.statecast_api_version() >= Native.ApiVersion) return;
      throw new NotSupportedException("the native statecast library is older than this package");
    }

    static IntPtr CreateSession(ClientOptions options) {
      var native = new Native.Options {
        Size = (UIntPtr)sizeof(Native.Options),
        InterpolationDelay = options.InterpolationDelay,
        SilenceTimeout = options.SilenceTimeout,
        ConnectTimeout = options.ConnectTimeout,
        InputOnEveryTick = Convert.ToByte(options.InputOnEveryTick),
        NoPrediction = Convert.ToByte(!options.Predict),
        NoResuming = Convert.ToByte(!options.Resume),
      };
      try {
        native.Parameters = options.Parameters?.ToNative() ?? IntPtr.Zero;
        native.RoomParameters = options.RoomParameters?.ToNative() ?? IntPtr.Zero;
        fixed (byte* key = Texts.Encode(options.ResumeKey), room = Texts.Encode(options.Room),
                     token = Texts.Encode(options.Token), guest = Texts.Encode(options.Guest)) {
          native.ResumeKey = key;
          native.Room = room;
          native.Token = token;
          native.Guest = guest;
          IntPtr session = Native.statecast_create(&native);
          return session != IntPtr.Zero ? session : throw new OutOfMemoryException();
        }
      } finally {
        Native.statecast_values_destroy(native.Parameters);
        Native.statecast_values_destroy(native.RoomParameters);
      }
    }

    void ReadTimeline() {
      status = *Native.statecast_get_status(session);
      Native.Game* game = Native.statecast_get_game(session);
      if (game != null && game != sourceOfGame) {
        Game = new Game(session, game, texts);
        sourceOfGame = game;
      }

      UIntPtr count;
      uint* inView = Native.statecast_entities(session, &count);
      entities.Clear();
      for (int i = 0; i < (int)count; ++i) entities.Add(inView[i]);

      for (Native.Event* next; (next = Native.statecast_poll_event(session)) != null;) {
        if (next->Restarted != 0) ++epoch;
        events.Enqueue(new GameEvent(next, texts));
      }
    }
  }
}
