// What `statecast types` prints: it plays against the real server, and mistakes do not compile.
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using static Statecast.Tests.Checks;
using static Statecast.YardGame;
using Awkward = Statecast._1AwkwardGameGame;
using Hero = Statecast.YardGame.Kinds.Hero;

namespace Statecast.Tests {
  static class TypesTests {
    public static void TypedControlsMessagesAndValuesReachTheServerAndComeBack() {
      var options = new ClientOptions {
        Parameters = new Parameters { Name = "Ada" },
        Room = "cellar",
        RoomParameters = new RoomParameters { Weather = RoomParameters.WeatherChoice.Wet },
      };
      using (var server = new Server())
      using (var player = Player.Join(server.Url, options)) {
        Client client = player.Client;
        var room = new RoomParameters(client.RoomParameters);
        Check(room.Weather == RoomParameters.WeatherChoice.Wet && room.Rounds == 3);

        Check(client.SetStick(Controls.Move, 1, 0) && client.SetAxis(Controls.Lean, -0.5));
        Check(client.SetAngle(Controls.Aim, 45) && client.SetEntity(Controls.Target, player.Id));
        Check(client.SetPoint(Controls.Cursor, new Vector(1, 2, 3)));
        Check(client.SetButton(Controls.Wave, true));
        GameEvent wave = player.WaitFor(GameEventType.Emitted, "Wave");
        Check(Events.Wave.FromEvent(wave) != null && Events.Said.FromEvent(wave) == null);

        Check(client.Send(new Messages.Say {
          Text = "Hi", Loud = true, Times = 3, At = new Vector(4, 5, 6),
          Mood = Messages.Say.MoodChoice.Cross,
        }));
        Events.Said said = Events.Said.FromEvent(player.WaitFor(GameEventType.Emitted, "said"));
        Equal((said.Text, said.Loud, said.Times, said.At), ("Hi", true, 3L, new Vector(4, 5, 6)));

        Sample hero = client.Sample(player.Id);
        Check(hero.Kind == Hero.Name && hero.State(Hero.States.Going).HasValue);
        Equal(hero.Get(Hero.Variables.Name), "Ada");
        Equal(hero.Get(Hero.Variables.Mood), Hero.Variables.MoodChoice.Cross);
        Equal(hero.Get(Hero.Variables.Lean), -0.5);
        Equal(hero.Get(Hero.Variables.Words), 3);
        Equal(hero.Get(Hero.Variables.Walking), true);
        Equal(hero.Get(Hero.Variables.Target), player.Id);
        Equal(hero.Get(Hero.Variables.Cursor), new Vector(1, 2, 3));
        Equal(client.Sample(client.Entities[0]).Get(Hero.Variables.Mood), null);
      }
    }

    public static void AwkwardNamesKeepTheirText() {
      Equal((Awkward.Controls.Int.Name, Awkward.Controls.Int_2.Name), ("int", "Int"));
      Equal(Awkward.Controls.U2192.Name, "→");
      Equal(Awkward.Kinds.Summary犬.Name, "</summary> 犬");
      Equal(Awkward.Kinds.NameKind.Variables.Größe.Name, "größe");
      Equal(Awkward.Kinds.NameKind.States.AU2028b, "a\u2028b");
      Equal(Awkward.Kinds.NameKind.States.XU0041, "`${x}` \\u0041");
      Values values = new Awkward.RoomParameters { Class = Awkward.RoomParameters.ClassChoice.AB };
      Equal(values["class"], "a\"b\\");
    }

    public static void MistakesDoNotCompile() {
      string[] mistakes = {
        "client.Send(new Messages.Sya());",
        "client.Send(new Messages.Say { Txet = \"Hi\" });",
        "client.Send(new Messages.Say { Times = 1.5 });",
        "client.Send(new Messages.Say { Mood = \"calm\" });",
        "client.Send(Events.Said.FromEvent(what));",
        "client.SetButton(Controls.Wvae, true);",
        "client.SetButton(Controls.Move, true);",
        "sample.Get(Kinds.Hero.Variables.Laen);",
        "sample.Get(Kinds.Gate.Variables.Lean);",
        "string text = sample.Get(Kinds.Hero.Variables.Lean);",
        "sample.State(Kinds.Hero.States.Gonig);",
        "Events.Siad.FromEvent(what);",
        "new Parameters { Nmae = \"Ada\" };",
      };
      string source = Path.Combine(Program.Scratch, "Mistakes.cs");
      const string Start = "using Statecast; using static Statecast.YardGame; class Mistakes {";
      // The last statement is right, which shows that the others fail for their own reasons.
      var methods = mistakes.Append("client.Send(new Messages.Say());").Select(
          (body, i) => $"void M{i}(Client client, Sample sample, GameEvent what) {{ {body} }}");
      File.WriteAllText(source, Start + string.Join("\n", methods) + "}");

      string compile = $"mcs -target:library -r:Statecast.Client.dll -r:Types.dll '{source}'";
      string output = Server.Run("sh", $"-c \"{compile} 2>&1\"", status: 1);
      var lines = Regex.Matches(output, @"\((\d+),\d+\): error").Cast<Match>()
          .Select(error => int.Parse(error.Groups[1].Value)).Distinct().OrderBy(line => line);
      Equal(string.Join(" ", lines), string.Join(" ", Enumerable.Range(1, mistakes.Length)));
    }
  }
}
