// The component that joins a server, and spawns a prefab for each entity in view.
using System;
using UnityEngine;

namespace Statecast {
  public sealed class StatecastClient : MonoBehaviour {
    [Serializable]
    public struct KindPrefab {
      public string kind;
      public GameObject prefab;
    }

    public string url = "http://127.0.0.1:7777";
    [Tooltip("A room's name, or * for any with a free seat. Options that name a room override it.")]
    public string room = "main";
    [Tooltip("Turn it off to call Join yourself, with parameters or a token.")]
    public bool joinOnStart = true;
    [Tooltip("A kind that is not listed is not drawn.")]
    public KindPrefab[] prefabs = new KindPrefab[0];

    Cast cast;
    /// <summary>Where the client's guest secret is to be stored. Null if the game keeps its own.
    /// </summary>
    string guestKey;
    /// <summary>A secret comes only with a version of the game.</summary>
    Game gameOfGuest;

    /// <summary>Null until Join, and after Leave.</summary>
    public Client Client { get; private set; }

    /// <summary>The events of each client in turn.</summary>
    public event Action<GameEvent> Happened;

    public void Join(ClientOptions options = null) {
      Leave();
      // The server drops a client that stops updating, as one does when its window loses focus.
      Application.runInBackground = true;
      options = options?.Copy() ?? new ClientOptions();
      options.Room = options.Room ?? room;
      guestKey = options.Guest == null ? "statecast guest " + url : null;
      options.Guest = options.Guest ?? PlayerPrefs.GetString(guestKey, "");
      Client = new Client(url, options);
      Client.Happened += Hear;
      cast = new Cast(Client, Spawn);
    }

    public void Leave() {
      cast?.Clear();
      Client?.Dispose();
      cast = null;
      Client = null;
    }

    /// <summary>Null if the entity has no object.</summary>
    public StatecastEntity Find(uint entity) => (StatecastEntity)cast?.Find(entity);

    // The controls that have a direction, in Unity's axes. Set the others on Client.

    public bool SetStick(string control, Vector3 direction) {
      Vector mirrored = ToServer(direction);
      return Client != null && Client.SetStick(control, mirrored.X, mirrored.Z);
    }

    public bool SetAngle(string control, float yaw) =>
        Client != null && Client.SetAngle(control, UnityAxes.MirrorYaw(yaw));

    public bool SetPoint(string control, Vector3 point) =>
        Client != null && Client.SetPoint(control, ToServer(point));

    public bool SetStick(StickKey key, Vector3 direction) => SetStick(key.Name, direction);
    public bool SetAngle(AngleKey key, float yaw) => SetAngle(key.Name, yaw);
    public bool SetPoint(PointKey key, Vector3 point) => SetPoint(key.Name, point);

    void Start() {
      if (joinOnStart && Client == null) Join();
    }

    void Update() {
      Client?.Update();
      if (guestKey != null && Client != null && Client.Game != gameOfGuest) StoreGuest();
      cast?.Update();
    }

    void OnDestroy() => Leave();

    void StoreGuest() {
      gameOfGuest = Client.Game;
      string guest = Client.Guest;
      if (guest == PlayerPrefs.GetString(guestKey, "")) return;
      PlayerPrefs.SetString(guestKey, guest);
      PlayerPrefs.Save();  // Unity would wait until it quits, and a crash would lose the player.
    }

    static Vector ToServer(Vector3 v) => UnityAxes.Mirror(new Vector(v.x, v.y, v.z));

    void Hear(GameEvent what) {
      if (what.Type == GameEventType.Close) Debug.LogWarning("Statecast: " + what.Message);
      // The next room gives the same ids to other entities.
      if (what.IsTravel) cast?.Clear();
      if (what.Type == GameEventType.Enter) cast?.Show(what.Entity);  // For a handler to Find.
      Happened?.Invoke(what);
    }

    IFigure Spawn(uint id, string kind) {
      GameObject prefab = Array.Find(prefabs, entry => entry.kind == kind).prefab;
      if (prefab == null) return null;
      // As a child, it outlasts whichever changes of scene this component does.
      GameObject spawned = Instantiate(prefab, transform);
      var entity = spawned.GetComponent<StatecastEntity>();
      if (entity == null) entity = spawned.AddComponent<StatecastEntity>();
      entity.Client = Client;
      entity.Id = id;
      return entity;
    }
  }
}
