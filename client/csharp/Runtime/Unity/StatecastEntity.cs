// The component on each object that StatecastClient spawns.
using UnityEngine;

namespace Statecast {
  [DisallowMultipleComponent]
  public sealed class StatecastEntity : MonoBehaviour, IFigure {
    // These are set after Awake and before Start.
    public Client Client { get; internal set; }
    public uint Id { get; internal set; }

    public bool IsPlayer => Client != null && Id == Client.Game.Player;

    IAnimator IFigure.Animator {
      get {
        var animator = GetComponentInChildren<Animator>(includeInactive: true);
        bool hasController = animator != null && animator.runtimeAnimatorController != null;
        return hasController ? new UnityAnimator(animator) : null;
      }
    }

    void IFigure.Place(Vector position, double yaw) {
      transform.SetPositionAndRotation(
          new Vector3((float)position.X, (float)position.Y, (float)position.Z),
          Quaternion.Euler(0, (float)yaw, 0));
    }

    void IFigure.Remove() {
      // A scene that is closing may have destroyed it already.
      if (this != null) Destroy(gameObject);
    }
  }
}
