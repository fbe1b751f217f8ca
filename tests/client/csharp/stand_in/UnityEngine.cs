// A stand-in for as much of UnityEngine as the components use, written from Unity's manual. It
// records what it is told, and shows nothing about how Unity would act on that.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine {
  public sealed class DisallowMultipleComponent : Attribute {}

  public sealed class TooltipAttribute : Attribute {
    public TooltipAttribute(string text) {}
  }

  public static class Application {
    public static bool runInBackground { get; set; }
  }

  public static class Debug {
    public static void Log(object message) => Console.WriteLine(message);
    public static void LogWarning(object message) => Console.WriteLine(message);
  }

  public static class PlayerPrefs {
    static readonly Dictionary<string, string> texts = new Dictionary<string, string>();

    public static string GetString(string key, string otherwise) =>
        texts.TryGetValue(key, out string text) ? text : otherwise;
    public static void SetString(string key, string text) => texts[key] = text;
    public static void Save() {}
  }

  public struct Vector3 {
    public float x, y, z;

    public Vector3(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }
  }

  public struct Quaternion {
    public Vector3 eulerAngles;

    public static Quaternion Euler(float x, float y, float z) =>
        new Quaternion { eulerAngles = new Vector3(x, y, z) };
  }

  public class Object {
    public string name;

    public static GameObject Instantiate(GameObject prefab, Transform parent) {
      GameObject copy = prefab.Copy();
      copy.transform.parent = parent;
      return copy;
    }

    public static void Destroy(GameObject target) => target.IsDestroyed = true;
  }

  public sealed class GameObject : Object {
    readonly List<Component> components = new List<Component>();

    /// <summary>Not Unity's: they stand for a prefab's contents, and for its end.</summary>
    public Func<GameObject> Copy;
    public bool IsDestroyed;

    public bool activeInHierarchy = true;
    public Transform transform => GetComponent<Transform>();

    public GameObject() {
      AddComponent<Transform>();
    }

    public T AddComponent<T>() where T : Component, new() {
      var component = new T { gameObject = this };
      components.Add(component);
      return component;
    }

    public T GetComponent<T>() {
      foreach (Component component in components) {
        if (component is T found) return found;
      }
      return default(T);
    }
  }

  public class Component : Object {
    public GameObject gameObject;
    public Transform transform => gameObject.transform;

    public T GetComponentInChildren<T>(bool includeInactive = false) =>
        gameObject.GetComponent<T>();
  }

  public sealed class Transform : Component {
    public Vector3 position;
    public Quaternion rotation;
    public Transform parent;
    public Vector3 localPosition { get => position; set => position = value; }

    public void SetPositionAndRotation(Vector3 position, Quaternion rotation) {
      this.position = position;
      this.rotation = rotation;
    }
  }

  public class Behaviour : Component {
    public bool enabled = true;
  }

  public class MonoBehaviour : Behaviour {}

  public sealed class RuntimeAnimatorController : Object {}

  public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

  public sealed class AnimatorControllerParameter {
    public string name;
    public AnimatorControllerParameterType type;
    public int nameHash => Animator.StringToHash(name);
  }

  public struct AnimatorStateInfo {
    public float speed;
  }

  public sealed class Animator : Behaviour {
    public RuntimeAnimatorController runtimeAnimatorController;
    public AnimatorControllerParameter[] parameters;
    public bool applyRootMotion = true, fireEvents = true;

    /// <summary>Not Unity's: what a layer was last told.</summary>
    public sealed class Layer {
      public string Name;
      public string[] States, ReversedStates = {};
      public int State, FadingTo;
      public float Weight, Phase, FadingPhase, Progress;
    }

    public Layer[] Layers;
    public readonly Dictionary<int, float> Settings = new Dictionary<int, float>();
    public string[] CurveParameters = {};
    public float Elapsed;
    /// <summary>Not Unity's: where a clip's curve puts the animator's own object.</summary>
    public Vector3? PositionCurve;

    public static int StringToHash(string name) => name.GetHashCode();

    public int GetLayerIndex(string layerName) => Array.FindIndex(Layers, l => l.Name == layerName);

    public bool HasState(int layerIndex, int stateID) =>
        Layers[layerIndex].States.Select(StringToHash).Contains(stateID);

    public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) {
      Layer layer = Layers[layerIndex];
      bool isReversed = layer.ReversedStates.Select(StringToHash).Contains(layer.State);
      return new AnimatorStateInfo { speed = isReversed ? -1 : 1 };
    }

    public bool IsParameterControlledByCurve(int id) =>
        CurveParameters.Select(StringToHash).Contains(id);

    public void SetFloat(int id, float value) => Settings[id] = value;
    public void SetInteger(int id, int value) => Settings[id] = value;
    public void SetBool(int id, bool value) => Settings[id] = value ? 1 : 0;
    public void SetLayerWeight(int layerIndex, float weight) => Layers[layerIndex].Weight = weight;

    public void Update(float deltaTime) {
      Elapsed += deltaTime;
      if (PositionCurve.HasValue) transform.localPosition = PositionCurve.Value;
    }

    public void Play(int stateNameHash, int layer, float normalizedTime) {
      Layers[layer].State = stateNameHash;
      Layers[layer].Phase = normalizedTime;
      Layers[layer].FadingTo = 0;
    }

    public void CrossFade(int stateHashName, float normalizedTransitionDuration, int layer,
                          float normalizedTimeOffset, float normalizedTransitionTime) {
      Layers[layer].FadingTo = stateHashName;
      Layers[layer].FadingPhase = normalizedTimeOffset;
      Layers[layer].Progress = normalizedTransitionTime;
    }
  }
}
