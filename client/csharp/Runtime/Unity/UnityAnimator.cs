// Unity's Animator, for an AnimatorDriver.
using System.Collections.Generic;
using UnityEngine;

namespace Statecast {
  sealed class UnityAnimator : IAnimator {
    readonly Animator animator;
    readonly HashSet<long> reversedStates = new HashSet<long>();

    public UnityAnimator(Animator animator) {
      this.animator = animator;
      animator.applyRootMotion = false;
      animator.fireEvents = false;
      // Unity no longer advances it. It moves only in Evaluate.
      animator.enabled = false;
    }

    public bool IsActive => animator.gameObject.activeInHierarchy;

    public int? FindLayer(string name) {
      int layer = animator.GetLayerIndex(name);
      return layer >= 0 ? layer : (int?)null;
    }

    public int? FindState(int layer, string name) {
      int state = Animator.StringToHash(name);
      if (!animator.HasState(layer, state)) return null;
      // Outside the editor, Unity tells a state's speed only while it plays.
      animator.Play(state, layer, 0);
      Evaluate(inPlace: true);
      if (animator.GetCurrentAnimatorStateInfo(layer).speed < 0) {
        reversedStates.Add(Key(layer, state));
      }
      return state;
    }

    public int? FindParameter(string name, VariableType type) {
      var wanted = type == VariableType.Float ? AnimatorControllerParameterType.Float
                 : type == VariableType.Int   ? AnimatorControllerParameterType.Int
                                              : AnimatorControllerParameterType.Bool;
      foreach (AnimatorControllerParameter parameter in animator.parameters) {
        if (parameter.name != name || parameter.type != wanted) continue;
        int id = parameter.nameHash;
        return animator.IsParameterControlledByCurve(id) ? (int?)null : id;
      }
      return null;
    }

    public void SetFloat(int parameter, float value) => animator.SetFloat(parameter, value);
    public void SetInt(int parameter, int value) => animator.SetInteger(parameter, value);
    public void SetBool(int parameter, bool value) => animator.SetBool(parameter, value);
    public void SetLayerWeight(int layer, float weight) => animator.SetLayerWeight(layer, weight);

    public void Play(int layer, int state, float phase) =>
        animator.Play(state, layer, NormalisedTime(layer, state, phase));

    // No time passes, so any duration will do.
    public void CrossFade(int layer, int state, float phase, float progress) =>
        animator.CrossFade(state, 1, layer, NormalisedTime(layer, state, phase), progress);

    public void Evaluate(bool inPlace) {
      Transform root = animator.transform;
      Vector3 before = root.localPosition;
      animator.Update(0);
      // With applyRootMotion off, Unity still plays a curve of the object's own position.
      if (inPlace) root.localPosition = new Vector3(before.x, root.localPosition.y, before.z);
    }

    /// <summary>A state with a negative speed counts its time up, and plays its motion from the
    /// end. A negative multiplier only makes the time run down, as the phase does.</summary>
    float NormalisedTime(int layer, int state, float phase) =>
        reversedStates.Contains(Key(layer, state)) ? 1 - phase : phase;

    static long Key(int layer, int state) => (long)layer << 32 | (uint)state;
  }
}
