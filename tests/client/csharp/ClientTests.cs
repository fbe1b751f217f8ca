// What a game does with a client, against the real server.
using System;
using System.Linq;
using static Statecast.Tests.Checks;

namespace Statecast.Tests {
  static class ClientTests {
    public static void JoiningGivesTheGameAndThePlayer() {
      var options = new ClientOptions { Parameters = new Values { { "name", "Åda 動" } } };
      using (var server = new Server())
      using (var player = Player.Join(server.Url, options)) {
        Game game = player.Client.Game;
        Equal(game.Name, "yard");
        Equal(game.TickRate, 30);
        Near(game.ViewRadius, 50);
        Equal(game.Controls[4], new ControlInfo { Name = "cursor", Type = ControlType.Point });
        Near(game.Messages[0].Fields[0].Max, 40);
        Equal(game.Messages[0].Fields[4].Choices[1], "cross");

        Level level = game.Level;
        Check(level.HasGround && level.Triangles.Length == 36 && level.Colours[0] == 0x857f76);
        Near(level.Triangles.Max(corner => level.Vertices[corner].Z), 20.5);
        Near(level.Blockers[0].Yaw, 90);
        Check(player.Client.Entities.SequenceEqual(new[] { level.Blockers[0].Entity, player.Id }));
        Equal((level.View, level.PixelsPerMetre, level.TileMap), (LevelView.None, 0.0, ""));
        Equal(level.Surfaces[11], Surface.Solid);
        Sample gate = player.Client.Sample(level.Blockers[0].Entity);
        Check(gate.Blocks && gate.Clip(0, 0).IsMirrored && gate.Clip(0, 0).Frame == 1);
        Check(game.Kinds.Single(kind => kind.Name == gate.Kind).Sheet.EndsWith(".json"));

        Sample hero = player.Client.Sample(player.Id);
        Equal(hero.GetText("name"), "Åda 動");
        Equal(hero.GetFloat("name"), null);
        Equal(hero.Leaf(0).Name, "Standing");
        Check(hero.State("Alive").HasValue && !hero.State("Going").HasValue);
        Equal((hero.Clip(0, 0).Name, hero.Clip(0, 0).Animation), ("Idle", "Breathe"));
        Equal(hero.Layer(1).Mask.Except[0], "spine/neck");
        Throws<ArgumentOutOfRangeException>(() => hero.Clip(0, 1));
      }
    }

    public static void ControlsReachTheServer() {
      using (var server = new Server())
      using (var player = Player.Join(server.Url, new ClientOptions { Predict = false })) {
        Client client = player.Client;
        Check(!client.SetAxis("move", 1) && !client.SetButton("none", true));
        Check(client.SetStick("move", 1, 0) && client.SetAxis("lean", -0.5));
        Check(client.SetAngle("aim", 45) && client.SetPoint("cursor", new Vector(1, 2, 3)));
        Check(client.SetEntity("target", player.Id) && client.SetButton("wave", true));
        Equal(player.WaitFor(GameEventType.Emitted, "Wave").Entity, player.Id);
        Check(player.WaitFor(GameEventType.State, "Going").IsLeaf);
        Equal(player.WaitFor(GameEventType.Animator, "Waving").Layer, "Upper");
        Equal(player.WaitFor(GameEventType.Clip, "step").Clip, "Walk");

        Sample hero = client.SamplePlayer();
        Check(hero.Position.X > 0.5 && !client.Statistics.IsPredicting);
        Near(hero.Yaw, 90);
        Equal(hero.GetFloat("lean"), -0.5);
        Equal(hero.GetFloat("aim"), 45);
        Equal(hero.GetVector("cursor"), new Vector(1, 2, 3));
        Equal(hero.GetEntity("target"), player.Id);
        Equal(hero.GetBool("Walking"), true);

        Equal(hero.Owner, 0u);
        client.Send("say", new Values { { "times", 9 } });
        player.Until(() => client.Entities.Count == 3);
        Equal(client.Sample(client.Entities[2]).Owner, player.Id);
      }
    }

    public static void PredictedPlayerIsAheadOfTheTimeline() {
      using (var server = new Server())
      using (var player = Player.Join(server.Url, new ClientOptions { InterpolationDelay = 10 })) {
        Client client = player.Client;
        player.Until(() => client.Statistics.IsPredicting && client.Statistics.RoundTrip > 0);
        Near(client.Statistics.InterpolationDelay, 10);
        client.SetStick("move", 0, -1);
        player.Until(
            () => client.SamplePlayer().Position.Z < client.Sample(player.Id).Position.Z - 0.5);
      }
    }

    public static void ChatReachesAnotherPlayerEvenWhenSentOnLeaving() {
      using (var server = new Server())
      using (var listener = Player.Join(server.Url))
      using (var speaker = Player.Join(server.Url)) {
        Check(speaker.Client.Send("sing"));
        Check(speaker.WaitFor(GameEventType.Refusal, "sing").Message != "");
        var wrong = new Values { { "text", null } };
        Throws<ArgumentException>(() => speaker.Client.Send("say", wrong));

        speaker.Client.Send("say", new Values {
          { "text", "Grüezi" }, { "loud", true }, { "times", 3 }, { "at", new Vector(4, 5, 6) },
          { "mood", "cross" },
        });
        speaker.Client.Update();
        GameEvent said = listener.WaitFor(GameEventType.Emitted, "said");
        Check(said.Entity == speaker.Id && said.Kind == "hero" && said.Values.Count == 4);
        Equal(said.Values["text"], "Grüezi");
        Equal(said.Values["loud"], true);
        Equal(said.Values["times"], 3.0);
        Equal(said.Values["at"], new Vector(4, 5, 6));
        Equal(listener.Client.Sample(speaker.Id).GetEnum("mood"), "cross");
        Equal(listener.Client.Sample(speaker.Id).GetInt("Words"), 3);

        listener.Events.Clear();
        speaker.Client.Send("say", new Values { { "text", "Bye" } });
        speaker.Dispose();
        Equal(listener.WaitFor(GameEventType.Emitted, "said").Values["text"], "Bye");
      }
    }

    public static void DisposedClientIsHarmless() {
      using (var server = new Server())
      using (var player = Player.Join(server.Url)) {
        Client client = player.Client;
        Sample sample = client.SamplePlayer();
        client.Happened += what => client.Dispose();
        client.SetStick("move", 1, 0);
        player.Until(() => client.Closure != null);
        Equal(client.Closure.Reason, Reason.Left);
        Check(client.SamplePlayer() == null && client.Entities.Count == 0 && !client.Send("say"));
        Throws<InvalidOperationException>(() => sample.Layer(0));
      }
    }

    public static void SamplingAllocatesNothing() {
      using (var server = new Server())
      using (var player = Player.Join(server.Url)) {
        Client client = player.Client;
        client.SetStick("move", 1, 0);
        player.WaitFor(GameEventType.Animator, "Walk");
        Equal(BytesAllocatedBy(() => {
          client.SetStick("move", 1, 0);
          ReadAll(client.SamplePlayer());
          Check(client.SamplePlayer().Get(YardGame.Kinds.Hero.Variables.Mood).HasValue);
          var entities = client.Entities;
          for (int i = 0; i < entities.Count; ++i) ReadAll(client.Sample(entities[i]));
        }), 0);
        Check(BytesAllocatedBy(() => new Values()) > 0);
      }
    }

    /// <summary>Over many runs, after one in which it meets its names.</summary>
    internal static long BytesAllocatedBy(Action action) {
      action();
      long before = GC.GetAllocatedBytesForCurrentThread();
      for (int i = 0; i < 1000; ++i) action();
      return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void ReadAll(Sample sample) {
      Check(sample.Kind != "" && sample.Position.Y + sample.Yaw >= 0);
      for (int i = 0; i < sample.LeafCount; ++i) sample.State(sample.Leaf(i).Name);
      for (int layer = 0; layer < sample.LayerCount; ++layer) {
        for (int i = 0; i < sample.Layer(layer).ClipCount; ++i) sample.Clip(layer, i);
      }
      for (int i = 0; i < sample.VariableCount; ++i) {
        string name = sample.Variable(i).Name;
        sample.GetFloat(name);
        sample.GetInt(name);
        sample.GetBool(name);
        sample.GetEnum(name);
        sample.GetVector(name);
        sample.GetEntity(name);
      }
    }
  }
}
