// One entity at one moment: all that is needed to draw it.
using System;
using System.Collections.Generic;

namespace Statecast {
  public struct ActiveState {
    public string Name;
    /// <summary>A tick.</summary>
    public uint Entered;
  }

  public struct ClipSample {
    /// <summary>Empty for no motion at all.</summary>
    public string Name;
    /// <summary>Its name in the model or the sheet: Name, unless the animator maps it or it has
    /// facings.</summary>
    public string Animation;
    /// <summary>Seconds from the clip's start.</summary>
    public double Time;
    public double Weight;
    /// <summary>Seconds, as the server counts them.</summary>
    public double Length;
    /// <summary>How far its state's motion is, from 0 to 1, before any cycle offset or backward
    /// child.</summary>
    public double Phase;
    /// <summary>The position already follows its root, so keep the model's root in place.</summary>
    public bool HasRootMotion;
    /// <summary>Draw it flipped left to right.</summary>
    public bool IsMirrored;
    /// <summary>The index of the frame to draw in the kind's sheet, or -1 if it has none.</summary>
    public int Frame;
  }

  /// <summary>The part of a skeleton that a layer moves.</summary>
  public sealed class LayerMaskInfo {
    public string[] Parts, Bones, Except;
  }

  public struct LayerSample {
    public string Name;
    /// <summary>The current state, even while it is fading in.</summary>
    public string State;
    /// <summary>The same, through the machines around it: "Combat/Sword".</summary>
    public string Path;
    /// <summary>The tick on which that state, and its fade, began.</summary>
    public uint Entered;
    /// <summary>Ticks.</summary>
    public double Fade;
    public double Weight;
    public bool IsAdditive;
    /// <summary>Its states are another layer's, with clips of its own.</summary>
    public bool IsSynced;
    /// <summary>Null if it moves every bone.</summary>
    public LayerMaskInfo Mask;
    public int ClipCount;
  }

  public struct VariableInfo {
    public string Name;
    public VariableType Type;
    /// <summary>Of a list or a map: a hash that changes whenever its elements do.</summary>
    public ulong Revision;
  }

  /// <summary>A client has one sample, which it fills anew whenever it is asked for one. Once it
  /// has met a name, only text, records, lists and maps allocate.</summary>
  public sealed unsafe class Sample {
    readonly Texts texts;
    readonly Dictionary<long, LayerMaskInfo> masks = new Dictionary<long, LayerMaskInfo>();
    IntPtr session;
    Native.Sample* source;

    internal Sample(Texts texts) {
      this.texts = texts;
    }

    /// <summary>Its client's, when it was taken.</summary>
    internal int Epoch { get; private set; }

    /// <summary>Gives null, and empties this sample, if there is no source.</summary>
    internal Sample Show(IntPtr session, Native.Sample* source, int epoch) {
      Epoch = epoch;
      this.session = session;
      this.source = source;
      return source == null ? null : this;
    }

    public string Kind => texts.Name(Source->Kind);
    /// <summary>Such as the entity that spawned it. Zero is nobody.</summary>
    public uint Owner => Source->Owner;
    public Vector Position => Source->Position;
    /// <summary>Degrees: 0 faces +Z and 90 faces +X, in the server's axes.</summary>
    public double Yaw => Source->Yaw;
    public bool Blocks => Source->Blocks != 0;

    public int LeafCount => (int)Source->LeafCount;
    public int LayerCount => (int)Source->LayerCount;
    public int VariableCount => (int)Source->VariableCount;

    /// <summary>One of the active states that have no children.</summary>
    public ActiveState Leaf(int index) => Read(Source->Leaves[Checked(index, LeafCount)]);

    /// <summary>Null unless a state of that name, leaf or not, is active.</summary>
    public ActiveState? State(string name) {
      Native.State* state = Native.statecast_find_state(session, texts.Lend(name));
      return state == null ? (ActiveState?)null : Read(state);
    }

    public LayerSample Layer(int index) {
      Native.Layer* layer = Source->Layers[Checked(index, LayerCount)];
      return new LayerSample {
        Name = texts.Name(layer->Name), State = texts.Name(layer->State),
        Path = texts.Name(layer->Path), Entered = layer->Entered, Fade = layer->Fade,
        Weight = layer->Weight, IsAdditive = layer->Additive != 0, Mask = Read(layer->Mask),
        IsSynced = layer->Synced != 0, ClipCount = (int)layer->ClipCount,
      };
    }

    /// <summary>The current state's clips come first.</summary>
    public ClipSample Clip(int layer, int index) {
      Native.Layer* owner = Source->Layers[Checked(layer, LayerCount)];
      Native.Clip* clip = owner->Clips[Checked(index, (int)owner->ClipCount)];
      return new ClipSample {
        Name = texts.Name(clip->Name), Time = clip->Time, Weight = clip->Weight,
        Length = clip->Length, Phase = clip->Phase, Animation = texts.Name(clip->Animation),
        HasRootMotion = clip->RootMotion != 0, IsMirrored = clip->Mirrored != 0,
        Frame = clip->Frame,
      };
    }

    public VariableInfo Variable(int index) {
      Native.Variable* variable = Source->Variables[Checked(index, VariableCount)];
      return new VariableInfo {
        Name = texts.Name(variable->Name), Type = variable->Type, Revision = variable->Revision,
      };
    }

    // Each of these is null unless there is a variable of that name and type, which this client
    // may see.

    public double? GetFloat(string name) {
      Native.Value* value = Find(name, VariableType.Float);
      return value == null ? (double?)null : value->Number;
    }

    public long? GetInt(string name) {
      Native.Value* value = Find(name, VariableType.Int);
      return value == null ? (long?)null : value->Integer;
    }

    /// <summary>Also reads a trigger, which is true only during its tick.</summary>
    public bool? GetBool(string name) {
      Native.Value* value = Find(name, VariableType.Bool);
      if (value == null) value = Find(name, VariableType.Trigger);
      return value == null ? (bool?)null : value->Integer != 0;
    }

    public string GetEnum(string name) {
      Native.Value* value = Find(name, VariableType.Enum);
      return value == null ? null : texts.Name(value->Text);
    }

    public Vector? GetVector(string name) {
      Native.Value* value = Find(name, VariableType.Vector);
      return value == null ? (Vector?)null : value->Vector;
    }

    public uint? GetEntity(string name) {
      Native.Value* value = Find(name, VariableType.Entity);
      return value == null ? (uint?)null : (uint)value->Integer;
    }

    /// <summary>Makes a new string, so call it on a Change and not on every frame.</summary>
    public string GetText(string name) {
      Native.Value* value = Find(name, VariableType.Text);
      return value == null ? null : Texts.Decode(value->Text);
    }

    /// <summary>The row's key in Game.Tables, or "none".</summary>
    public string GetRow(string name) {
      Native.Value* value = Find(name, VariableType.Row);
      return value == null ? null : texts.Name(value->Text);
    }

    // Each of these three makes new objects, as Values describes them.

    public Values GetRecord(string name) => (Values)Box(name, VariableType.Record);

    public object[] GetList(string name) => (object[])Box(name, VariableType.List);

    public Dictionary<object, object> GetMap(string name) =>
        (Dictionary<object, object>)Box(name, VariableType.Map);

    public T Get<T>(DataKey<T> key) where T : class => key.Read(this, key.Name);

    public T? Get<T>(VariableKey<T> key) where T : struct => key.Read(this, key.Name);

    public string Get(TextKey key) => GetText(key.Name);

    Native.Sample* Source {
      get {
        if (source != null) return source;
        throw new InvalidOperationException(
            "the sample is empty: its client has since found nothing to sample, or is disposed");
      }
    }

    static int Checked(int index, int count) {
      if (index < 0 || index >= count) throw new ArgumentOutOfRangeException(nameof(index));
      return index;
    }

    Native.Value* Find(string name, VariableType type) {
      Native.Value* value = Native.statecast_find_value(session, texts.Lend(name));
      return value != null && value->Type == type ? value : null;
    }

    object Box(string name, VariableType type) {
      Native.Value* value = Find(name, type);
      return value == null ? null : Values.Box(value, texts);
    }

    ActiveState Read(Native.State* state) =>
        new ActiveState { Name = texts.Name(state->Name), Entered = state->Entered };

    LayerMaskInfo Read(Native.Mask* mask) {
      if (mask == null) return null;
      if (masks.TryGetValue((long)mask, out LayerMaskInfo known)) return known;
      return masks[(long)mask] = new LayerMaskInfo {
        Parts = texts.Names(mask->Parts, mask->PartCount),
        Bones = texts.Names(mask->Bones, mask->BoneCount),
        Except = texts.Names(mask->Except, mask->ExceptCount),
      };
    }
  }
}
