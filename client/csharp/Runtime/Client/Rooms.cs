// GET /rooms: which rooms are open.
using System;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  public sealed class RoomInfo {
    public readonly string Name;
    public readonly int Players, MaxPlayers;
    /// <summary>Those that it was opened with. Their texts come from a player.</summary>
    public readonly Values Parameters;

    internal unsafe RoomInfo(Native.Room* room) {
      Name = Texts.Decode(room->Name);
      Players = room->Players;
      MaxPlayers = room->MaxPlayers;
      Parameters = Values.From(room->Parameters, (int)room->ParameterCount, names: null);
    }
  }

  /// <summary>It serves one request.</summary>
  sealed class Rooms {
    const int AnswerBytes = 16 << 20;
    const int TimeoutMilliseconds = 5000;

    readonly string route;
    readonly IntPtr list;

    public unsafe Rooms(string url) {
      Native.Rooms* created = Native.statecast_rooms_create(Texts.Encode(url));
      if (created == null) throw new OutOfMemoryException();
      list = (IntPtr)created;
      route = Texts.Decode(created->Url);
      string problem = Texts.Decode(created->Problem);
      if (problem == "") return;
      Native.statecast_rooms_destroy(list);
      throw new ArgumentException(problem, nameof(url));
    }

    public async Task<RoomInfo[]> List() {
      try {
        return Read(await Get());
      } finally {
        Native.statecast_rooms_destroy(list);
      }
    }

    async Task<Http.Response> Get() {
      try {
        using (var timeout = new CancellationTokenSource(TimeoutMilliseconds)) {
          return await Http.Ask(route, null, AnswerBytes, timeout.Token);
        }
      } catch (Exception error) {
        throw new IOException("cannot reach " + route, error);
      }
    }

    unsafe RoomInfo[] Read(Http.Response answer) {
      Native.statecast_rooms_read(list, answer.Status, answer.Body, (UIntPtr)answer.Body.Length);
      var read = (Native.Rooms*)list;
      string problem = Texts.Decode(read->Problem);
      if (problem != "") throw new IOException(problem);
      var rooms = new RoomInfo[(int)read->Count];
      for (int i = 0; i < rooms.Length; ++i) rooms[i] = new RoomInfo(read->Items[i]);
      return rooms;
    }
  }
}
