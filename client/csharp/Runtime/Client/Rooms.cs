// GET /rooms: which rooms are open.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  public sealed class RoomInfo {
    public readonly string Name;
    public readonly int Players, MaxPlayers;
    /// <summary>Those that it was opened with. Their texts come from a player.</summary>
    public readonly Values Parameters;

    internal RoomInfo(string name, int players, int maxPlayers, Values parameters) {
      Name = name;
      Players = players;
      MaxPlayers = maxPlayers;
      Parameters = parameters;
    }
  }

  static class Rooms {
    const int AnswerBytes = 16 << 20;
    const int TimeoutMilliseconds = 5000;

    public static async Task<RoomInfo[]> List(Uri server) {
      var route = new Uri(server, "rooms");
      HttpAnswer answer;
      try {
        using (var timeout = new CancellationTokenSource(TimeoutMilliseconds)) {
          answer = await HttpAnswer.Ask(route, null, AnswerBytes, timeout.Token);
        }
      } catch (Exception error) {
        throw new IOException($"cannot reach {server.Authority}", error);
      }
      RoomInfo[] rooms = Json.Field<List<object>>(answer.Body, "rooms")?.Select(Read).ToArray();
      if (answer.Status == 200 && rooms != null && !rooms.Contains(null)) return rooms;
      throw new IOException($"{route} gave no list of rooms (HTTP {answer.Status})");
    }

    /// <summary>Null if it is not a room.</summary>
    static RoomInfo Read(object json) {
      var room = json as Values;
      string name = Json.Field<string>(room, "name");
      double? players = Json.Field<double?>(room, "players");
      double? most = Json.Field<double?>(room, "max_players");
      if (name == null || players == null || most == null) return null;
      var parameters = new Values();
      foreach (var pair in Json.Field<Values>(room, "parameters") ?? new Values()) {
        object value = ValueOf(pair.Value);
        if (value != null) parameters[pair.Key] = value;
      }
      return new RoomInfo(name, (int)players, (int)most, parameters);
    }

    /// <summary>Null for a type that this version does not know.</summary>
    static object ValueOf(object json) {
      if (!(json is List<object> list)) return json is Values ? null : json;
      double[] axes = list.OfType<double>().ToArray();
      return axes.Length == 3 ? (object)new Vector(axes[0], axes[1], axes[2]) : null;
    }
  }
}
