// Unity's Animator, for an AnimatorDriver.
using UnityEngine;

namespace Statecast {
  sealed class UnityAnimator : IAnimator {
    readonly Animator animator;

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
      return animator.HasState(layer, state) ? state : (int?)null;
    }

    public int? FindParameter(string name, VariableType type) {
      var wanted = type == VariableType.Float ? AnimatorControllerParameterType.Float
                 : type == VariableType.Int   ? AnimatorControllerParameterType.Int
                                              : AnimatorControllerParameterType.Bool;
      foreach (AnimatorControllerParameter parameter in animator.parameters) {
        if (parameter.name == name && parameter.type == wanted) return parameter.nameHash;
      }
      return null;
    }

    public void SetFloat(int parameter, float value) => animator.SetFloat(parameter, value);
    public void SetInt(int parameter, int value) => animator.SetInteger(parameter, value);
    public void SetBool(int parameter, bool value) => animator.SetBool(parameter, value);
    public void SetLayerWeight(int layer, float weight) => animator.SetLayerWeight(layer, weight);
    public void Play(int layer, int state, float phase) => animator.Play(state, layer, phase);

    // No time passes, so any duration will do.
    public void CrossFade(int layer, int state, float phase, float progress) =>
        animator.CrossFade(state, 1, layer, phase, progress);

    public void Evaluate() => animator.Update(0);
  }
}
