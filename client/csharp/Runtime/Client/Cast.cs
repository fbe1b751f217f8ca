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
      ++frame;
      for (int i = 0; i < client.Entities.Count; ++i) Show(client.Entities[i]);
      RemoveUnseen();
    }

    public void Clear() {
      ++frame;
      RemoveUnseen();
    }

    /// <summary>What Update does for one entity.</summary>
    public void Show(uint entity) {
      Sample sample = SampleOf(entity);
      string kind = sample?.Kind;
      members.TryGetValue(entity, out Member member);
      // A server that carries on after a crash may give an id to another kind.
      if (kind != null && kind != member?.Kind) {
        member?.Figure?.Remove();
        members[entity] = member = new Member { Kind = kind };
        member.Figure = spawn(entity, kind);
        IAnimator animator = member.Figure?.Animator;
        if (animator != null) member.Driver = new AnimatorDriver(animator);
        sample = SampleOf(entity);  // The game's own code in spawn may have sampled another.
      }
      if (member == null) return;
      member.LastSeen = frame;
      if (sample == null || member.Figure == null) return;
      member.Figure.Place(UnityAxes.Mirror(sample.Position), UnityAxes.MirrorYaw(sample.Yaw));
      member.Driver?.Apply(sample, client.Time);
    }

    Sample SampleOf(uint entity) =>
        entity == client.Game.Player ? client.SamplePlayer() : client.Sample(entity);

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
