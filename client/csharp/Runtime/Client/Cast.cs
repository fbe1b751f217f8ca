// Keeps a figure for each entity in view, and shows the entity's sample with it.
using System;
using System.Collections.Generic;

namespace Statecast {
  /// <summary>What an engine draws for one entity.</summary>
  public interface IFigure {
    /// <summary>Null if it has none. It is read once.</summary>
    IAnimator Animator { get; }
    /// <summary>In Unity's axes.</summary>
    void Place(Vector position, double yaw);
    void Remove();
  }

  /// <summary>It serves one client.</summary>
  public sealed class Cast {
    sealed class Member {
      public string Kind;
      public IFigure Figure;
      public AnimatorDriver Driver;
      public long LastSeen;
    }

    readonly Client client;
    readonly Func<uint, string, IFigure> spawn;
    readonly Dictionary<uint, Member> members = new Dictionary<uint, Member>();
    readonly List<uint> leavers = new List<uint>();
    long frame;
    int epoch;

    /// <summary>Spawn takes an entity and its kind, and gives null for one that is not drawn.
    /// </summary>
    public Cast(Client client, Func<uint, string, IFigure> spawn) {
      this.client = client;
      this.spawn = spawn;
    }

    /// <summary>Null if the entity has no figure.</summary>
    public IFigure Find(uint entity) =>
        members.TryGetValue(entity, out Member member) ? member.Figure : null;

    /// <summary>Call it after the client's Update. It goes by who is in view and not by events, so
    /// that figures outlast a gap, in which every entity leaves and enters again.</summary>
    public void Update() {
      if (epoch != client.Epoch) RemoveReplaced();
      ++frame;
      for (int i = 0; i < client.Entities.Count; ++i) Show(client.Entities[i]);
      RemoveUnseen();
    }

    public void Clear() {
      ++frame;
      RemoveUnseen();
    }

    Sample SampleOf(uint entity) =>
        entity == client.Game.Player ? client.SamplePlayer() : client.Sample(entity);

    void Show(uint entity) {
      if (!members.TryGetValue(entity, out Member member)) {
        string kind = SampleOf(entity)?.Kind;
        if (kind == null) return;
        members[entity] = member = new Member { Kind = kind };
        member.Figure = spawn(entity, kind);
        IAnimator animator = member.Figure?.Animator;
        if (animator != null) member.Driver = new AnimatorDriver(animator);
      }
      member.LastSeen = frame;
      // Taken afresh, since the game's own code in spawn may have sampled another.
      Sample sample = member.Figure == null ? null : SampleOf(entity);
      if (sample == null) return;
      member.Figure.Place(UnityAxes.Mirror(sample.Position), UnityAxes.MirrorYaw(sample.Yaw));
      member.Driver?.Apply(sample, client.Time);
    }

    /// <summary>A server that carries on after a crash may give an id to another kind.</summary>
    void RemoveReplaced() {
      epoch = client.Epoch;
      ++frame;
      foreach (var pair in members) {
        if (SampleOf(pair.Key)?.Kind == pair.Value.Kind) pair.Value.LastSeen = frame;
      }
      RemoveUnseen();
    }

    void RemoveUnseen() {
      leavers.Clear();
      foreach (var pair in members) {
        if (pair.Value.LastSeen != frame) leavers.Add(pair.Key);
      }
      foreach (uint entity in leavers) {
        IFigure figure = members[entity].Figure;
        members.Remove(entity);
        figure?.Remove();
      }
    }
  }
}
