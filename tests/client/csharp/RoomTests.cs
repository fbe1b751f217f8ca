// Choosing and listing rooms on the real server, and finding them among mock nodes.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Linq;
using static Statecast.Tests.Checks;

namespace Statecast.Tests {
  static class RoomTests {
    const string Unavailable = "{'reason':'unavailable','error':'not now'}";

    static RoomInfo[] List(object url) =>
        Client.ListRoomsAsync(url.ToString()).GetAwaiter().GetResult();

    public static void RoomsAreOpenedMatchedAndListed() {
      using (var server = new Server())
      using (var host = Player.Join(server.Url, new ClientOptions { Room = "cellar" }))
      using (var guest = Player.Join(server.Url, new ClientOptions { Room = "*" })) {
        Equal(host.Client.Room, "cellar");
        RoomInfo[] rooms = List(server.Url);
        Equal(rooms.Sum(room => room.Players), 2);
        Check(rooms.Single(room => room.Name == guest.Client.Room).Players > 0);
        Equal(Player.EndOf(server.Url, new ClientOptions { Room = "no spaces" }).Reason,
              Reason.BadParameters);
      }
    }

    public static void RedirectIsFollowedAndOtherNodesAreTriedBeforeTheLostOne() {
      var heard = new ConcurrentQueue<string>();
      using (var server = new Server("--set resume_grace=30"))
      using (MockNode door = new MockNode(server), owner = new MockNode(server),
                      other = new MockNode(server)) {
        door.Answer = request => $"{{'redirect':'{owner.Url}','room':'r7'}}";
        owner.Answer = request => {
          heard.Enqueue(request);
          return owner.Grant(request, owner, other, other);
        };
        using (var player = Player.Join(new Uri(door.Url), new ClientOptions { Room = "*" })) {
          Equal(player.Client.Room, "r7");
          Equal(heard.Single(), "{'room':'r7','redirected':true}");

          var asked = new ConcurrentQueue<MockNode>();
          foreach (MockNode node in new[] { door, owner, other }) {
            node.Answer = request => {
              asked.Enqueue(node);
              return node == door && request.Contains("'r7'") ? node.Grant(request) : Unavailable;
            };
          }
          owner.Cable.Cut();
          owner.Cable.Mend();
          player.WaitFor(GameEventType.Gap);
          Check(asked.SequenceEqual(new[] { other, owner, door }));
        }
      }
    }

    public static void RoomParametersAreSentAndAFifthRedirectIsNotFollowed() {
      var heard = new ConcurrentQueue<string>();
      using (var node = new MockNode(null)) {
        node.Answer = request => {
          heard.Enqueue(request);
          return $"{{'redirect':'{node.Url}','room':'*'}}";
        };
        var values = new Values { { "n", 2 }, { "on", true }, { "at", new Vector(0.5, 0, -1) } };
        var options = new ClientOptions { Room = "*", RoomParameters = values };
        Equal(Player.EndOf(node.Url, options).Reason, Reason.Unreachable);
        Equal(heard.Count, 5);
        Equal(heard.First(), "{'room':'*','room_parameters':{'n':2,'on':true,'at':[0.5,0,-1]}}");

        values["list"] = new int[0];
        Throws<ArgumentException>(() => new Client(node.Url, options));
      }
    }

    public static void ListHasTypedParametersAndAnythingElseIsAnError() {
      using (var node = new MockNode(null)) {
        node.Answer = request => @"{ 'rooms': [{ 'name': 'r7', 'players': 1, 'max_players': 4,
            'parameters': { 'motto': 'é\u00e9 \'}\\', 'at': [1, -2.5e1, 3], 'on': false } }] }";
        RoomInfo room = List(node.Url).Single();
        Equal((room.Name, room.Players, room.MaxPlayers), ("r7", 1, 4));
        Check(room.Parameters.Values.SequenceEqual(
            new object[] { "éé \"}\\", new Vector(1, -25, 3), false }));

        string deep = "{'rooms':" + new string('[', 100000);
        foreach (string bad in new[] { "{'rooms':[", "{'rooms':[3]}", deep, Unavailable }) {
          node.Answer = request => bad;
          Throws<IOException>(() => List(node.Url));
        }
      }
    }
  }
}
