// Choosing and listing rooms on the real server, and reaching them through mock nodes.
using System;
using System.IO;
using System.Linq;
using static Statecast.Tests.Checks;

namespace Statecast.Tests {
  static class RoomTests {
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

    public static void RoomKeepsTheParametersThatItWasOpenedWith() {
      var wet = new Values { { "weather", "wet" } };
      var options = new ClientOptions { Room = "cellar", RoomParameters = wet };
      using (var server = new Server())
      using (Player.Join(server.Url, options))
      using (var guest = Player.Join(server.Url, new ClientOptions { Room = "cellar" })) {
        Equal(guest.Client.RoomParameters["weather"], "wet");
        Equal(guest.Client.RoomParameters["rounds"], 3.0);
        Equal(List(server.Url).Single(room => room.Name == "cellar").Parameters["weather"], "wet");

        wet["list"] = new int[0];
        Throws<ArgumentException>(() => new Client(server.Url.ToString(), options));
      }
    }

    public static void RedirectLeadsToTheRoom() {
      using (var server = new Server())
      using (var door = new MockNode($"{{'redirect':'{server.Url}','room':'r7'}}"))
      using (var player = Player.Join(door.Url, new ClientOptions { Room = "*" })) {
        Equal(player.Client.Room, "r7");
      }
    }

    public static void NodeThatGivesATicketButNoWebSocketIsUnreachable() {
      using (var node = new MockNode("{'ticket':'t','room':'main'}")) {
        Closure end = Player.EndOf(node.Url);
        Check(end.Reason == Reason.Unreachable && end.Message.Contains("WebSocket"));
        node.IgnoresWebSockets = true;
        end = Player.EndOf(node.Url, new ClientOptions { ConnectTimeout = 0.5 });
        Check(end.Reason == Reason.Unreachable && end.Message.Contains("in time"));
      }
    }

    public static void AnythingButAListIsAnError() {
      Throws<ArgumentException>(() => Client.ListRoomsAsync("127.0.0.1"));
      using (var node = new MockNode("{'rooms':[3]}")) {
        Throws<IOException>(() => List(node.Url));
        node.Dispose();
        Throws<IOException>(() => List(node.Url));
      }
    }
  }
}
