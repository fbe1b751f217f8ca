// What happens on a client's timeline.
using System;

namespace Statecast {
  public enum GameEventType {
    /// <summary>An entity came into view.</summary>
    Enter,
    /// <summary>Its behaviour entered the state Name; see IsLeaf.</summary>
    State,
    /// <summary>Its Layer entered the state Name.</summary>
    Animator,
    /// <summary>Its variable Name changed. Sample Tick for the value.</summary>
    Change,
    /// <summary>It fired the trigger Name, or emitted that event with Values.</summary>
    Emitted,
    /// <summary>A Clip of its Layer passed the event Name; see Weight.</summary>
    Clip,
    /// <summary>It left the view.</summary>
    Leave,
    /// <summary>The message Name was refused, as Message explains.</summary>
    Refusal,
    /// <summary>The ticks from From up to Tick were missed; see IsRestart.</summary>
    Gap,
    /// <summary>The last of all: see Reason and Message.</summary>
    Close,
  }

  public enum Reason {
    // The server said goodbye, or gave no ticket.
    Shutdown,
    VersionMismatch,
    Malformed,
    TooLarge,
    TooFast,
    TooSlow,
    Silent,
    Full,
    BadParameters,
    Unauthorized,
    Expired,
    Replaced,
    Moved,
    RoomClosed,
    Travel,
    Unavailable,

    // The client ended it.
    Other = 100,
    Left,
    BadUrl,
    Unreachable,
    ConnectionLost,
    ServerSilent,
    BadFrame,
  }

  /// <summary>Its Type says which of the other fields mean anything.</summary>
  public struct GameEvent {
    public GameEventType Type;
    public uint Entity, Tick, From;
    public string Kind, Name, Layer, Clip, Message;
    /// <summary>Null if it carries none.</summary>
    public Values Values;
    public double Weight;
    public Reason Reason;
    public bool IsLeaf;
    /// <summary>The timeline has started again on Tick, which may be before From: the game was
    /// reloaded, the server carried on after a crash, a replay has sought, or the player has
    /// travelled.</summary>
    public bool IsRestart;
    /// <summary>Also, the client's Game is another version of the game.</summary>
    public bool IsReload;
    /// <summary>The player has arrived in another room, whose entities, player and level are its
    /// own.</summary>
    public bool IsTravel;
    /// <summary>The refused message was sent and never confirmed, so the server may have acted on
    /// it.</summary>
    public bool MayHaveArrived;

    public bool IsEmitted(string name) => Type == GameEventType.Emitted && Name == name;

    internal unsafe GameEvent(Native.Event* source, Texts texts) {
      Type = source->Type;
      Entity = source->Entity;
      Tick = source->Tick;
      From = source->From;
      Kind = texts.Name(source->Kind);
      Name = Type == GameEventType.Refusal ? Texts.Decode(source->Name) : texts.Name(source->Name);
      Layer = texts.Name(source->Layer);
      Clip = texts.Name(source->Clip);
      Message = Texts.Decode(source->Message);
      int count = (int)source->ValueCount;
      Values = count == 0 ? null : Values.From(source->Values, count, texts);
      Weight = source->Weight;
      Reason = source->Reason;
      IsLeaf = source->Leaf != 0;
      IsRestart = source->Restarted != 0;
      IsReload = source->Reloaded != 0;
      IsTravel = source->Travelled != 0;
      MayHaveArrived = source->MayHaveArrived != 0;
    }
  }

  /// <summary>Why a client has ended.</summary>
  public sealed class Closure {
    public readonly Reason Reason;
    /// <summary>For people.</summary>
    public readonly string Message;

    internal Closure(Reason reason, string message) {
      Reason = reason;
      Message = message;
    }

    internal static Closure Unreachable(string url, string cause) {
      string node = Uri.TryCreate(url, UriKind.Absolute, out Uri parsed) ? parsed.Authority : url;
      return new Closure(Reason.Unreachable, $"cannot connect to {node}: {cause}");
    }
  }
}
