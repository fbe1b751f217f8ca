// statecast.h in C#. Every argument is blittable and nothing calls back, as IL2CPP needs.
using System;
using System.Runtime.InteropServices;

namespace Statecast {
  static unsafe class Native {
    public const uint ApiVersion = 5;

    const string Library = "statecast";
    const CallingConvention C = CallingConvention.Cdecl;

    public enum RequestType { Post, Open, Drop, HangUp }

#pragma warning disable 649  // The library assigns these fields.
    public struct Value {
      public byte* Name;
      public VariableType Type;
      public double Number;
      public long Integer;
      public byte* Text;
      public Vector Vector;
      public Value** Items, Keys;
      public UIntPtr ItemCount;
    }

    public struct Options {
      public UIntPtr Size;
      public IntPtr Parameters;
      public double InterpolationDelay, SilenceTimeout;
      public byte InputOnEveryTick, NoPrediction, NoResuming;
      public byte* ResumeKey, Room;
      public IntPtr RoomParameters;
      public byte* Token;
      public double ConnectTimeout;
      public byte* Guest;
    }

    public struct Request {
      public RequestType Type;
      public byte* Url, Body;
      public double Timeout;
    }

    public struct Room {
      public byte* Name;
      public Value** Parameters;
      public UIntPtr ParameterCount;
      public int Players, MaxPlayers;
    }

    public struct Rooms {
      public byte* Url;
      public Room** Items;
      public UIntPtr Count;
      public byte* Problem;
    }

    public struct Event {
      public GameEventType Type;
      public uint Entity, Tick, From;
      public byte* Kind, Name, Layer, Clip, Message;
      public Value** Values;
      public UIntPtr ValueCount;
      public double Weight;
      public Reason Reason;
      public byte Leaf, Restarted, Reloaded, MayHaveArrived, Travelled;
    }

    public struct Status {
      public double Time, RoundTrip, InterpolationDelay;
      public ulong Corrections;
      public uint CompleteTick;
      public byte IsPredicting, IsPaused, IsClosed;
      public double Speed;
      public byte IsReconnecting, IsTravelling;
    }

    public struct Control {
      public byte* Name;
      public ControlType Type;
    }

    public struct Field {
      public byte* Name;
      public VariableType Type;
      public double Min, Max;
      public byte** Choices;
      public UIntPtr ChoiceCount;
      public byte* Table;
    }

    public struct Table {
      public byte* Name;
      public byte** Keys;
      public UIntPtr KeyCount;
      public Field** Columns;
      public UIntPtr ColumnCount;
    }

    public struct Message {
      public byte* Name;
      public Field** Fields;
      public UIntPtr FieldCount;
    }

    public struct Blocker {
      public uint Entity, Colour;
      public Vector Position, Size;
      public double Yaw;
    }

    public struct Level {
      public double Width, Depth;
      public float* Vertices;
      public UIntPtr VertexCount;
      public int* Triangles;
      public uint* Colours;
      public UIntPtr TriangleCount;
      public Blocker** Blockers;
      public UIntPtr BlockerCount;
      public byte HasGround;
      public Vector Centre;
      public Surface* Surfaces;
      public LevelView View;
      public double PixelsPerMetre;
      public byte* TileMap;
    }

    public struct Kind {
      public byte* Name, Model, Sheet;
      public byte** Clips;
      public UIntPtr ClipCount;
    }

    public struct Game {
      public byte* Name;
      public int TickRate, SendInterval, HeartbeatInterval;
      public uint Player, Room;
      public double ViewRadius, PositionTolerance, YawTolerance;
      public Level* Level;
      public Control** Controls;
      public UIntPtr ControlCount;
      public Message** Messages;
      public UIntPtr MessageCount;
      public byte IsReplay;
      public Table** Tables;
      public UIntPtr TableCount;
      public Kind** Kinds;
      public UIntPtr KindCount;
    }

    public struct State {
      public byte* Name;
      public uint Entered;
    }

    public struct Clip {
      public byte* Name;
      public double Time, Weight, Length, Phase;
      public byte* Animation;
      public byte RootMotion, Mirrored;
      public int Frame;
    }

    public struct Mask {
      public byte** Parts;
      public UIntPtr PartCount;
      public byte** Bones;
      public UIntPtr BoneCount;
      public byte** Except;
      public UIntPtr ExceptCount;
    }

    public struct Layer {
      public byte* Name, State, Path;
      public Clip** Clips;
      public UIntPtr ClipCount;
      public Mask* Mask;
      public double Weight, Fade;
      public uint Entered;
      public byte Additive, Synced;
    }

    public struct Variable {
      public byte* Name;
      public VariableType Type;
      public ulong Revision;
    }

    public struct Sample {
      public byte* Kind;
      public Vector Position;
      public double Yaw;
      public State** Leaves;
      public UIntPtr LeafCount;
      public Layer** Layers;
      public UIntPtr LayerCount;
      public Variable** Variables;
      public UIntPtr VariableCount;
      public byte Blocks;
      public uint Owner;
    }
#pragma warning restore 649

    [DllImport(Library, CallingConvention = C)]
    public static extern uint statecast_api_version();

    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr statecast_values_create();

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_values_destroy(IntPtr values);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_values_set_number(
        IntPtr values, byte[] name, double number);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_values_set_bool(IntPtr values, byte[] name, byte flag);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_values_set_text(IntPtr values, byte[] name, byte[] text);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_values_set_vector(
        IntPtr values, byte[] name, double x, double y, double z);

    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr statecast_create(Options* options);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_destroy(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_join(IntPtr session, byte[] url);

    [DllImport(Library, CallingConvention = C)]
    public static extern Request* statecast_poll_request(IntPtr session, double now);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_answer(
        IntPtr session, int status, byte[] body, UIntPtr size, double now);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_opened(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern Room* statecast_get_room(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern Rooms* statecast_rooms_create(byte[] url);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_rooms_read(
        IntPtr rooms, int status, byte[] body, UIntPtr size);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_rooms_destroy(IntPtr rooms);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_receive(
        IntPtr session, byte[] bytes, UIntPtr size, double now);

    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr statecast_poll_message(IntPtr session, double now, UIntPtr* size);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_lose(
        IntPtr session, Reason reason, byte[] message, double now);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte* statecast_resume_key(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte* statecast_guest(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_close(IntPtr session, Reason reason, byte[] message);

    [DllImport(Library, CallingConvention = C)]
    public static extern void statecast_update(IntPtr session, double now);

    [DllImport(Library, CallingConvention = C)]
    public static extern Event* statecast_poll_event(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status* statecast_get_status(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern Game* statecast_get_game(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern Value* statecast_find_row(IntPtr session, byte* table, byte* key);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_set_button(IntPtr session, byte[] name, byte down);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_set_axis(IntPtr session, byte[] name, double value);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_set_stick(IntPtr session, byte[] name, double x, double z);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_set_angle(IntPtr session, byte[] name, double degrees);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_set_point(
        IntPtr session, byte[] name, double x, double y, double z);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_set_entity(IntPtr session, byte[] name, uint entity);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte statecast_send(IntPtr session, byte[] name, IntPtr values);

    [DllImport(Library, CallingConvention = C)]
    public static extern uint* statecast_entities(IntPtr session, UIntPtr* count);

    [DllImport(Library, CallingConvention = C)]
    public static extern Sample* statecast_sample_entity(IntPtr session, uint entity, double time);

    [DllImport(Library, CallingConvention = C)]
    public static extern Sample* statecast_sample_player(IntPtr session);

    [DllImport(Library, CallingConvention = C)]
    public static extern State* statecast_find_state(IntPtr session, byte[] name);

    [DllImport(Library, CallingConvention = C)]
    public static extern Value* statecast_find_value(IntPtr session, byte[] name);
  }
}
