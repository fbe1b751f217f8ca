// A client that remembers its events.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Statecast.Tests {
  sealed class Player : IDisposable {
    public readonly Client Client;
    public readonly List<GameEvent> Events = new List<GameEvent>();

    public Player(object url, ClientOptions options = null) {
      Client = new Client(url?.ToString(), options);
      Client.Happened += Events.Add;
    }

    public uint Id => Client.Game.Player;

    public static Player Join(Uri url, ClientOptions options = null) {
      var player = new Player(url, options);
      Client client = player.Client;
      player.Until(() => client.Closure != null ||
                         client.Game != null && client.Sample(player.Id) != null);
      Checks.Equal(client.Closure?.Message, null);
      return player;
    }

    public static Closure EndOf(object url, ClientOptions options = null) {
      using (var player = new Player(url, options)) return player.WaitForEnd();
    }

    public void Until(Func<bool> holds, [CallerLineNumber] int line = 0) =>
        Checks.Until(Client.Update, holds, line);

    public GameEvent WaitFor(GameEventType type, string name = "") {
      Predicate<GameEvent> isIt = e => e.Type == type && e.Name == name;
      Until(() => Events.Exists(isIt));
      return Events.Find(isIt);
    }

    public Closure WaitForEnd() {
      WaitFor(GameEventType.Close);
      return Client.Closure;
    }

    public void Dispose() => Client.Dispose();
  }
}
