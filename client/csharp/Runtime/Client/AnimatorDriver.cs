// Makes an engine's animator show a sample, and leaves it nothing to decide.
using System;
using System.Collections.Generic;

namespace Statecast {
  /// <summary>The part of Unity's Animator that a driver works. A phase is a ClipSample's: the
  /// animator applies its own cycle offsets and backward children.</summary>
  public interface IAnimator {
    /// <summary>While it is not, nothing else is asked of it.</summary>
    bool IsActive { get; }

    // Each of these is null if the controller has no such thing.
    int? FindLayer(string name);
    /// <summary>Takes a full path or a state's own name: "Base.Combat.Sword" or "Sword".</summary>
    int? FindState(int layer, string name);
    /// <summary>Null too for one that the animator sets itself, from a clip's curve.</summary>
    int? FindParameter(string name, VariableType type);

    void SetFloat(int parameter, float value);
    void SetInt(int parameter, int value);
    void SetBool(int parameter, bool value);
    void SetLayerWeight(int layer, float weight);
    void Play(int layer, int state, float phase);
    /// <summary>From the state that the layer last evaluated, already part of the way.</summary>
    void CrossFade(int layer, int state, float phase, float progress);
    /// <summary>Poses the skeleton, with no time passing. In place, the animator's own object does
    /// not move along the ground.</summary>
    void Evaluate(bool inPlace);
  }

  /// <summary>It serves one entity.</summary>
  public sealed class AnimatorDriver {
    struct Pose {
      public int? State;
      public string Clip;  // One of the state's, by which its phase is read.
      public float Phase;
    }

    sealed class Layer {
      public readonly Dictionary<string, int?> States = new Dictionary<string, int?>();
      public int InSample, InAnimator;
      public string Path;
      public uint Entered;
      public double FadeStart;
      public float Progress = 1;
      public Pose Current, Outgoing;

      public bool IsFading => Progress < 1;
    }

    struct Parameter {
      public VariableInfo Variable;
      public int Id;
    }

    readonly IAnimator animator;
    readonly List<Layer> layers = new List<Layer>();
    readonly List<Parameter> parameters = new List<Parameter>();
    int? boundEpoch;

    public AnimatorDriver(IAnimator animator) {
      this.animator = animator;
    }

    /// <summary>The time is the client's timeline.</summary>
    public void Apply(Sample sample, double time) {
      if (!animator.IsActive) return;
      // A reload renumbers layers and variables, and a seek leaves fades that start in the future.
      if (boundEpoch != sample.Epoch) Bind(sample);
      foreach (Parameter parameter in parameters) Set(parameter, sample);
      // Finding a state may evaluate the animator, so that comes before any is played.
      foreach (Layer layer in layers) Follow(layer, sample, time);

      bool anyFades = false;
      foreach (Layer layer in layers) {
        Play(layer, layer.IsFading ? layer.Outgoing : layer.Current);
        anyFades |= layer.IsFading;
      }
      // The entity's position already follows the root, which must not move a second time.
      bool inPlace = HasRootMotion(sample);
      animator.Evaluate(inPlace);
      if (!anyFades) return;

      // The other layers are played again, or they could take a transition of their own.
      foreach (Layer layer in layers) {
        Pose to = layer.Current;
        if (layer.IsFading) {
          animator.CrossFade(layer.InAnimator, to.State.Value, to.Phase, layer.Progress);
        } else {
          Play(layer, to);
        }
      }
      animator.Evaluate(inPlace);
    }

    static bool HasRootMotion(Sample sample) {
      for (int layer = 0; layer < sample.LayerCount; ++layer) {
        for (int clip = 0; clip < sample.Layer(layer).ClipCount; ++clip) {
          if (sample.Clip(layer, clip).HasRootMotion) return true;
        }
      }
      return false;
    }

    void Bind(Sample sample) {
      boundEpoch = sample.Epoch;
      // A layer that the game has lost must not hold its last pose over the others.
      foreach (Layer layer in layers) animator.SetLayerWeight(layer.InAnimator, 0);
      layers.Clear();
      // One that Unity has never evaluated knows none of its layers.
      animator.Evaluate(inPlace: true);
      parameters.Clear();
      for (int i = 0; i < sample.LayerCount; ++i) {
        int? found = animator.FindLayer(sample.Layer(i).Name);
        if (found.HasValue) layers.Add(new Layer { InSample = i, InAnimator = found.Value });
      }
      for (int i = 0; i < sample.VariableCount; ++i) {
        VariableInfo variable = sample.Variable(i);
        // Only floats, ints and bools. A trigger would start a transition over again.
        if (variable.Type > VariableType.Bool) continue;
        int? id = animator.FindParameter(variable.Name, variable.Type);
        if (id.HasValue) parameters.Add(new Parameter { Variable = variable, Id = id.Value });
      }
    }

    void Set(Parameter parameter, Sample sample) {
      string name = parameter.Variable.Name;
      if (parameter.Variable.Type == VariableType.Float) {
        animator.SetFloat(parameter.Id, (float)(sample.GetFloat(name) ?? 0));
      } else if (parameter.Variable.Type == VariableType.Int) {
        long value = Math.Max(int.MinValue, Math.Min(int.MaxValue, sample.GetInt(name) ?? 0));
        animator.SetInt(parameter.Id, (int)value);
      } else {
        animator.SetBool(parameter.Id, sample.GetBool(name) ?? false);
      }
    }

    void Play(Layer layer, Pose pose) {
      if (pose.State.HasValue) animator.Play(layer.InAnimator, pose.State.Value, pose.Phase);
    }

    void Follow(Layer layer, Sample sample, double time) {
      LayerSample shown = sample.Layer(layer.InSample);
      animator.SetLayerWeight(layer.InAnimator, (float)shown.Weight);
      if (shown.IsSynced) return;  // Unity moves it with its source, and refuses to play it.
      if (shown.Path != layer.Path || shown.Entered != layer.Entered) {
        Enter(layer, sample, time);
      }
      if (shown.ClipCount > 0) Read(sample.Clip(layer.InSample, 0), ref layer.Current);

      bool canFade = layer.Outgoing.State.HasValue && layer.Current.State.HasValue;
      double progress = canFade && shown.Fade > 0 ? (time - layer.FadeStart) / shown.Fade : 1;
      layer.Progress = (float)Math.Min(progress, 1);
      if (!layer.IsFading) return;
      // The clips of the states that are fading out come last.
      for (int i = shown.ClipCount - 1; i >= 0; --i) {
        ClipSample clip = sample.Clip(layer.InSample, i);
        if (clip.Name != layer.Outgoing.Clip) continue;
        Read(clip, ref layer.Outgoing);
        break;
      }
    }

    void Enter(Layer layer, Sample sample, double time) {
      LayerSample shown = sample.Layer(layer.InSample);
      // An Animator blends two states, so of an interrupted fade the heavier one stays.
      if (layer.Progress >= 0.5) layer.Outgoing = layer.Current;
      layer.Path = shown.Path;
      layer.Entered = shown.Entered;
      // A predicted player enters its states ahead of the timeline.
      layer.FadeStart = Math.Min(shown.Entered, time);
      if (!layer.States.TryGetValue(shown.Path, out int? state)) {
        layer.States[shown.Path] = state = FindState(layer, sample);
      }
      layer.Current = new Pose { State = state };
    }

    int? FindState(Layer layer, Sample sample) {
      LayerSample shown = sample.Layer(layer.InSample);
      string path = shown.Name + "." + shown.Path.Replace('/', '.');
      int? state = animator.FindState(layer.InAnimator, path) ??
                   animator.FindState(layer.InAnimator, shown.State);
      if (state.HasValue || shown.ClipCount == 0) return state;
      // Unity names a new state after the model's animation that it plays.
      ClipSample clip = sample.Clip(layer.InSample, 0);
      return clip.Name == shown.State ? animator.FindState(layer.InAnimator, clip.Animation) : null;
    }

    /// <summary>The clips of a blend keep in step, so any one gives the state's phase.</summary>
    static void Read(ClipSample clip, ref Pose pose) {
      pose.Clip = clip.Name;
      pose.Phase = (float)clip.Phase;
    }
  }
}
