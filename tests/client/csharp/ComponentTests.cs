// The Unity components on the stand-in for UnityEngine, against the real server.
using System;
using System.IO;
using System.Reflection;
using UnityEngine;
using static Statecast.Tests.Checks;
using ParameterType = UnityEngine.AnimatorControllerParameterType;

namespace Statecast.Tests {
  static class ComponentTests {
    sealed class Scene : IDisposable {
      public readonly StatecastClient Component = new GameObject().AddComponent<StatecastClient>();
      public readonly Action Frame;

      public Scene(Uri url, bool predict, string room = "main", Func<GameObject> prefab = null) {
        Component.url = url.ToString();
        Component.room = room;
        var hero = new GameObject { Copy = prefab ?? NewHero };
        Component.prefabs = new[] {
          new StatecastClient.KindPrefab { kind = "hero", prefab = hero },
          new StatecastClient.KindPrefab { kind = "trader", prefab = hero },
        };
        Component.Join(new ClientOptions { Predict = predict });
        Message("Start")();
        Frame = Message("Update");
        Until(Frame, () => Client.Game != null && Hero != null);
      }

      public Client Client => Component.Client;
      public StatecastEntity Hero => Component.Find(Client.Game.Player);
      public Animator Animator => Hero.GetComponentInChildren<Animator>();

      public void Dispose() => Message("OnDestroy")();

      Action Message(string name) {
        MethodInfo method =
            typeof(StatecastClient).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance);
        return (Action)method.CreateDelegate(typeof(Action), Component);
      }
    }

    /// <summary>Its layers are in another order than the server's, and it knows those of Upper
    /// only by their own names.</summary>
    static GameObject NewHero() {
      var hero = new GameObject();
      var animator = hero.AddComponent<Animator>();
      animator.Layers = new[] {
        new Animator.Layer { Name = "Upper", States = new[] { "Nothing", "Waving" } },
        new Animator.Layer { Name = "Base", States = new[] { "Base.Idle", "Base.Moving.Walk" } },
        new Animator.Layer { Name = "Echo", States = new[] { "Nothing", "Waving" } },
      };
      animator.parameters = new[] {
        new AnimatorControllerParameter { name = "Walking", type = ParameterType.Bool },
        new AnimatorControllerParameter { name = "Pace", type = ParameterType.Float },
        new AnimatorControllerParameter { name = "Words", type = ParameterType.Int },
        new AnimatorControllerParameter { name = "Wave", type = ParameterType.Trigger },
      };
      animator.runtimeAnimatorController = new RuntimeAnimatorController();
      return hero;
    }

    static int Hash(string name) => Animator.StringToHash(name);

    public static void TheGuestIsKeptForItsServerAndATravellerIsSpawnedAnew() {
      using (var server = DataTests.Market())
      using (var other = new Server()) {
        string guest;
        using (var scene = new Scene(server.Url, predict: true)) {
          guest = scene.Client.Guest;
          Check(guest != "");
          StatecastEntity before = scene.Hero;
          scene.Client.Send("descend");
          Until(scene.Frame, () => scene.Client.Game.Level.Width == 12 && scene.Hero != null);
          Check(!ReferenceEquals(scene.Hero, before));
        }
        using (var scene = new Scene(server.Url, predict: true)) Equal(scene.Client.Guest, guest);
        using (var scene = new Scene(other.Url, predict: true)) Equal(scene.Client.Guest, "");
      }
    }

    public static void PrefabsComeAndGoWithTheirEntities() {
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: true, room: "cellar")) {
        Check(scene.Hero.IsPlayer && Application.runInBackground);
        Equal(scene.Component.Find(scene.Client.Game.Level.Blockers[0].Entity), null);

        StatecastEntity other = null;
        using (var visitor = Player.Join(server.Url, new ClientOptions { Room = "cellar" })) {
          scene.Component.Happened += what => {
            if (what.Type == GameEventType.Enter) other = scene.Component.Find(what.Entity);
          };
          Until(scene.Frame, () => other != null);
          Equal(other.transform.parent, scene.Component.transform);
          Check(other.Id == visitor.Id && !other.IsPlayer && !other.gameObject.IsDestroyed);
        }
        Until(scene.Frame, () => other.gameObject.IsDestroyed);

        GameObject own = scene.Hero.gameObject;
        scene.Component.Leave();
        scene.Frame();
        Check(own.IsDestroyed && scene.Client == null);
      }
    }

    public static void PrefabsOutlastAResume() {
      using (var server = new Server())
      using (var cable = new Cable(server))
      using (var scene = new Scene(cable.Url, predict: true)) {
        StatecastEntity before = scene.Hero;
        bool hasResumed = false;
        scene.Component.Happened += what => hasResumed |= what.Type == GameEventType.Gap;
        cable.Cut();
        cable.Mend();
        Until(scene.Frame, () => hasResumed);
        Check(scene.Hero == before && !before.gameObject.IsDestroyed);
      }
    }

    public static void HiddenAnimatorIsLeftAlone() {
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: true)) {
        scene.Hero.gameObject.activeInHierarchy = false;
        scene.Client.SetStick("move", 1, 0);
        Until(scene.Frame, () => scene.Hero.transform.position.x < -1);
        Near(scene.Animator.Settings[Hash("Pace")], 0);
        scene.Hero.gameObject.activeInHierarchy = true;
        scene.Frame();
        Near(scene.Animator.Settings[Hash("Pace")], 3);
      }
    }

    static string CopyOfGame(string folder) {
      string game = Directory.CreateDirectory(Path.Combine(Program.Scratch, folder)).FullName;
      foreach (string file in Directory.GetFiles(Program.Game)) {
        File.Copy(file, Path.Combine(game, Path.GetFileName(file)));
      }
      return game;
    }

    public static void ParameterThatACurveDrivesIsNotSet() {
      Func<GameObject> prefab = () => {
        GameObject hero = NewHero();
        hero.GetComponent<Animator>().CurveParameters = new[] { "Pace" };
        return hero;
      };
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: false, prefab: prefab)) {
        Check(scene.Animator.Settings.ContainsKey(Hash("Walking")));
        Check(!scene.Animator.Settings.ContainsKey(Hash("Pace")));
      }
    }

    public static void StateMayHaveTheNameOfItsAnimationInTheModel() {
      Func<GameObject> prefab = () => {
        GameObject hero = NewHero();
        hero.GetComponent<Animator>().Layers[1].States = new[] { "Breathe" };
        return hero;
      };
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: false, prefab: prefab)) {
        Equal(scene.Animator.Layers[1].State, Hash("Breathe"));
      }
    }

    /// <summary>Each layer has run for the same time, and shows its clip at another.</summary>
    public static void AnimatorIsToldTimesThatItHasYetToShiftOrReverse() {
      string game = CopyOfGame("reversed");
      File.WriteAllText(Path.Combine(game, "body.yaml"), @"
animator: body
parameters: { Walking: bool, Pace: float, Words: int, Wave: trigger, Rate: { type: float, initial: -1 } }
clips: { A: { length: 10s, loop: true } }
layers:
  Plain: { states: { A: } }
  Shifted: { states: { A: { cycle_offset: 0.25 } } }
  Child: { states: { A: { blend: { by: 0, motions: [{ at: 0, clip: A, speed: -1, cycle_offset: 0.5 }] } } } }
  Reversed: { states: { A: { speed: -1 } } }
  Multiplied: { states: { A: { speed: Rate } } }
");
      Func<GameObject> prefab = () => {
        GameObject hero = NewHero();
        Animator.Layer[] layers = hero.GetComponent<Animator>().Layers = Array.ConvertAll(
            new[] { "Plain", "Shifted", "Child", "Reversed", "Multiplied" },
            name => new Animator.Layer { Name = name, States = new[] { "A" } });
        layers[3].ReversedStates = layers[3].States;
        return hero;
      };
      using (var server = new Server("", game))
      using (var scene = new Scene(server.Url, predict: false, prefab: prefab)) {
        Animator.Layer[] layers = scene.Animator.Layers;
        Until(scene.Frame, () => layers[0].Phase > 0.05);
        double elapsed = scene.Client.SamplePlayer().Clip(0, 0).Time / 10;
        for (int i = 0; i < 4; ++i) Near(layers[i].Phase, elapsed);
        Near(layers[4].Phase, 1 - elapsed);
      }
    }

    public static void PrefabsAndAnimatorsFollowAReload() {
      string game = CopyOfGame("edited");
      using (var server = new Server("--watch", game))
      using (var scene = new Scene(server.Url, predict: true)) {
        StatecastEntity before = scene.Hero;
        Game first = scene.Client.Game;
        bool hasReloaded = false;
        scene.Component.Happened += what => hasReloaded |= what.IsRestart && what.IsReload;

        // It renumbers the variables, renames a layer, and adds one that is synced.
        string body = Path.Combine(game, "body.yaml");
        string text = File.ReadAllText(body).Replace("parameters: {", "parameters: { New: int,");
        File.WriteAllText(body, text.Replace("Upper:", "Arms:") + "  Echo: { sync: Arms }\n");
        Until(scene.Frame, () => hasReloaded);
        Check(scene.Hero == before && scene.Client.Game != first);

        scene.Client.SetStick("move", 1, 0);
        Until(scene.Frame, () => scene.Animator.Settings[Hash("Pace")] == 3);
        Animator.Layer upper = scene.Animator.Layers[0], echo = scene.Animator.Layers[2];
        Check(upper.Weight == 0 && echo.Weight == 1 && echo.State == 0);
      }
    }

    public static void ControlsAndTransformsAreInUnitysAxes() {
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: true)) {
        Check(scene.Component.SetStick(YardGame.Controls.Move, new Vector3(1, 0, 0)));
        Check(scene.Component.SetAngle(YardGame.Controls.Aim, 30));
        Check(scene.Component.SetPoint(YardGame.Controls.Cursor, new Vector3(1, 2, 3)));
        Transform transform = scene.Hero.transform;
        Until(scene.Frame, () => transform.position.x > 1);

        Sample hero = scene.Client.SamplePlayer();
        Near(transform.position.x, -hero.Position.X);
        Near((transform.rotation.eulerAngles.y + 360) % 360, 90);
        Equal(hero.GetFloat("aim"), 330);
        Equal(hero.GetVector("cursor"), new Vector(-1, 2, 3));
      }
    }

    static IFigure Figure(uint entity, string kind) => NewHero().AddComponent<StatecastEntity>();

    public static void AnimatorIsToldTheServersStatesTimesAndFades() {
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: false)) {
        Animator animator = scene.Animator;
        Animator.Layer upper = animator.Layers[0], legs = animator.Layers[1];
        Check(!animator.enabled && !animator.applyRootMotion && !animator.fireEvents);
        Check(legs.State == Hash("Base.Idle") && upper.State == Hash("Nothing"));
        Near(upper.Weight, 0.5);

        // A slow machine may draw no frame during a fade, so it starts and stops until one is seen.
        bool isWalking = false;
        Until(scene.Frame, () => {
          if (legs.FadingTo == 0) isWalking = legs.State == Hash("Base.Idle");
          scene.Client.SetStick("move", isWalking ? 1 : 0, 0);
          return legs.FadingTo == Hash("Base.Moving.Walk") && legs.Progress > 0.2;
        });
        Sample hero = scene.Client.SamplePlayer();
        Equal(legs.State, Hash("Base.Idle"));
        Near(legs.Progress, hero.Clip(0, 0).Weight);
        Near(legs.FadingPhase, hero.Clip(0, 0).Time / 0.5);
        Near(legs.Phase, hero.Clip(0, 1).Time / 2);

        scene.Client.SetStick("move", 1, 0);
        scene.Client.SetButton("wave", true);
        scene.Client.Send("say", new Values { { "times", 7 } });
        Until(scene.Frame, () => legs.FadingTo == 0 && animator.Settings[Hash("Words")] == 7);
        Equal(legs.State, Hash("Base.Moving.Walk"));
        Near(legs.Phase, scene.Client.SamplePlayer().Clip(0, 0).Time / 0.5);
        Check(animator.Settings[Hash("Pace")] == 3 && animator.Settings[Hash("Walking")] == 1);
        Check(!animator.Settings.ContainsKey(Hash("Wave")) && animator.Elapsed == 0);
      }
    }

    public static void AClipWithRootMotionDoesNotMoveTheObjectAgain() {
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: false)) {
        Transform transform = scene.Hero.transform;
        scene.Animator.PositionCurve = new Vector3(0, 2, 50);
        scene.Frame();
        Near(transform.position.z, 50);

        bool isHeld = false;
        Until(scene.Frame, () => {
          scene.Client.SetButton("wave", isHeld = !isHeld);
          return scene.Animator.Layers[0].State == Hash("Waving");
        });
        Near(transform.position.z, scene.Client.SamplePlayer().Position.Z);
        Near(transform.position.y, 2);
      }
    }

    public static void PredictedPlayerFadesAheadOfTheTimelineWithoutAllocating() {
      using (var server = new Server())
      using (var scene = new Scene(server.Url, predict: true)) {
        Animator.Layer legs = scene.Animator.Layers[1];
        var cast = new Cast(scene.Client, Figure);
        Until(scene.Frame, () => scene.Client.Statistics.IsPredicting);
        cast.Update();
        scene.Client.SetStick("move", 1, 0);
        Until(scene.Frame, () => scene.Client.SamplePlayer().Layer(0).State == "Walk");
        Check(legs.FadingTo == Hash("Base.Moving.Walk") && legs.Progress >= 0);
        Equal(ClientTests.BytesAllocatedBy(cast.Update), 0);
        Until(scene.Frame, () => legs.State == Hash("Base.Moving.Walk"));
      }
    }
  }
}
