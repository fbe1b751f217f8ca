// Lists, maps, records and rows, and a guest that is saved and travels.
using System.IO;
using System.Linq;
using static Statecast.MarketGame;
using static Statecast.Tests.Checks;
using Trader = Statecast.MarketGame.Kinds.Trader.Variables;

namespace Statecast.Tests {
  static class DataTests {
    internal static Server Market() => new Server(
        $"--data \"{Program.Scratch}/market\"", Path.Combine(Program.Game, "../../market"));

    static Events.Bought Buy(Player player, string item, long count) {
      Check(player.Client.Send(new Messages.Buy { Item = item, Count = count }));
      return Events.Bought.FromEvent(player.WaitFor(GameEventType.Emitted, "bought"));
    }

    public static void DataComesBoxedOrWithItsTypes() {
      using (var server = Market())
      using (var player = Player.Join(server.Url)) {
        Client client = player.Client;
        Equal(client.Sample(player.Id).Get(Trader.Held), "none");
        ulong empty = client.Sample(player.Id).Variable(0).Revision;
        Equal(Buy(player, "herb", 3).Bag.Single().Count, 3L);

        Sample trader = client.Sample(player.Id);
        Check(trader.Variable(0).Revision != empty);
        Equal(((Values)trader.GetList("bag").Single())["item"], "herb");
        Equal(trader.GetMap("tally")["herb"], 3.0);
        Equal(trader.GetList("tally"), null);
        Equal(trader.Get(Trader.Bag).Single().Item, "herb");
        Equal(trader.Get(Trader.Tally)["herb"], 3L);
        Equal(trader.Get(Trader.Moods)[0], Trader.MoodsChoice.Cross);
        Equal(trader.Get(Trader.Last).At, new Vector(1, 2, 3));

        Tables.Items herb = Tables.Items.FromKey(client.Game, trader.Get(Trader.Held));
        Equal((herb.Name, herb.Price, herb.Slot), ("Herb", 2L, Tables.Items.SlotChoice.Belt));
        Equal(Tables.Items.FromKey(client.Game, "none"), null);
        Equal(string.Join(" ", client.Game.Tables["items"].Keys), "sword herb");
        Equal(client.Game.Messages[0].Fields[0].Table, "items");
      }
    }

    public static void AGuestKeepsItsBagThroughATravelAndALaterJoin() {
      using (var server = Market()) {
        string guest;
        using (var player = Player.Join(server.Url)) {
          Client client = player.Client;
          guest = client.Guest;
          Buy(player, "sword", 1);
          client.Send(new Messages.Descend());
          player.Until(() => player.Events.Exists(e => e.IsTravel));
          player.Until(() => client.Sample(player.Id) != null);
          Equal(client.Game.Level.Width, 12.0);
          Equal(client.Sample(player.Id).Get(Trader.Bag).Length, 1);
        }
        using (var again = Player.Join(server.Url, new ClientOptions { Guest = guest }))
        using (var other = Player.Join(server.Url)) {
          Equal(again.Client.Sample(again.Id).Get(Trader.Bag).Length, 1);
          Equal(other.Client.Sample(other.Id).Get(Trader.Bag).Length, 0);
        }
      }
    }
  }
}
