// What a server says about its game when a client joins, and after a reload.
using System;
using System.Collections.Generic;

namespace Statecast {
  public enum VariableType {
    Float, Int, Bool, Trigger, Enum, Vector, Entity, Text, Row, Record, List, Map,
  }

  public enum ControlType { Button, Axis, Stick, Angle, Point, Entity }

  public struct ControlInfo {
    public string Name;
    public ControlType Type;
  }

  public struct FieldInfo {
    public string Name;
    public VariableType Type;
    /// <summary>Infinite if there is no bound. Of text, Max is in characters.</summary>
    public double Min, Max;
    public string[] Choices;
    /// <summary>Of a row: the name of its table.</summary>
    public string Table;

    internal static unsafe FieldInfo[] Read(Native.Field** source, UIntPtr count, Texts texts) {
      var fields = new FieldInfo[(int)count];
      for (int i = 0; i < fields.Length; ++i) {
        Native.Field* field = source[i];
        fields[i] = new FieldInfo {
          Name = texts.Name(field->Name), Type = field->Type, Min = field->Min, Max = field->Max,
          Choices = texts.Names(field->Choices, field->ChoiceCount),
          Table = texts.Name(field->Table),
        };
      }
      return fields;
    }
  }

  /// <summary>A table of constants, with only the columns that clients may see.</summary>
  public sealed class Table {
    public readonly FieldInfo[] Columns;
    /// <summary>In the order of its file.</summary>
    public readonly string[] Keys;
    public readonly IReadOnlyDictionary<string, Values> Rows;

    internal unsafe Table(IntPtr session, Native.Table* table, Texts texts) {
      Columns = FieldInfo.Read(table->Columns, table->ColumnCount, texts);
      Keys = texts.Names(table->Keys, table->KeyCount);
      var rows = new Dictionary<string, Values>();
      for (int i = 0; i < Keys.Length; ++i) {
        Native.Value* row = Native.statecast_find_row(session, table->Name, table->Keys[i]);
        if (row != null) rows[Keys[i]] = Values.From(row->Items, (int)row->ItemCount, texts);
      }
      Rows = rows;
    }
  }

  /// <summary>A message that the game lets a client send.</summary>
  public struct MessageInfo {
    public string Name;
    public FieldInfo[] Fields;
  }

  /// <summary>A box that is solid while its entity's sample Blocks.</summary>
  public struct BlockerInfo {
    public uint Entity, Colour;
    /// <summary>The middle of its underside.</summary>
    public Vector Position;
    public Vector Size;
    public double Yaw;
  }

  public struct KindInfo {
    public string Name;
    /// <summary>The paths of its glTF model and its Aseprite sheet on the server, or empty.
    /// </summary>
    public string Model, Sheet;
    /// <summary>Of its animator.</summary>
    public string[] Clips;
  }

  /// <summary>How a 2D level is seen. From the top, a pixel is (X, Z); from the side, it is
  /// (X, -Y).</summary>
  public enum LevelView { None, Top, Side }

  /// <summary>What a triangle stops: everything; bodies but not rays; or only bodies that come down
  /// on it.</summary>
  public enum Surface : byte { Solid, SeeThrough, OneWay }

  /// <summary>The solid world, in the server's axes.</summary>
  public sealed class Level {
    public readonly double Width, Depth;
    /// <summary>The origin, unless the level is far from that.</summary>
    public readonly Vector Centre;
    public readonly bool HasGround;
    public readonly Vector[] Vertices;
    /// <summary>Three vertices each, counter-clockwise from outside.</summary>
    public readonly int[] Triangles;
    /// <summary>0xRRGGBB for each triangle.</summary>
    public readonly uint[] Colours;
    /// <summary>For each triangle.</summary>
    public readonly Surface[] Surfaces;
    public readonly BlockerInfo[] Blockers;
    public readonly LevelView View;
    /// <summary>Of its tile map, if it has one.</summary>
    public readonly double PixelsPerMetre;
    /// <summary>The path of that map on the server, as Tiled's JSON, or empty.</summary>
    public readonly string TileMap;

    internal unsafe Level(Native.Level* level) {
      Width = level->Width;
      Depth = level->Depth;
      Centre = level->Centre;
      HasGround = level->HasGround != 0;
      View = level->View;
      PixelsPerMetre = level->PixelsPerMetre;
      TileMap = Texts.Decode(level->TileMap);
      Vertices = new Vector[(int)level->VertexCount];
      for (int i = 0; i < Vertices.Length; ++i) {
        float* vertex = level->Vertices + 3 * i;
        Vertices[i] = new Vector(vertex[0], vertex[1], vertex[2]);
      }
      Triangles = new int[3 * (int)level->TriangleCount];
      for (int i = 0; i < Triangles.Length; ++i) Triangles[i] = level->Triangles[i];
      Colours = new uint[(int)level->TriangleCount];
      for (int i = 0; i < Colours.Length; ++i) Colours[i] = level->Colours[i];
      Surfaces = new Surface[Colours.Length];
      for (int i = 0; i < Surfaces.Length; ++i) Surfaces[i] = level->Surfaces[i];
      Blockers = new BlockerInfo[(int)level->BlockerCount];
      for (int i = 0; i < Blockers.Length; ++i) {
        Native.Blocker* box = level->Blockers[i];
        Blockers[i] = new BlockerInfo {
          Entity = box->Entity, Colour = box->Colour, Position = box->Position, Size = box->Size,
          Yaw = box->Yaw,
        };
      }
    }
  }

  public sealed class Game {
    public readonly string Name;
    public readonly int TickRate, SendInterval, HeartbeatInterval;
    /// <summary>The entity that this client controls, or 0 in a replay.</summary>
    public readonly uint Player;
    /// <summary>The room's own machine, or 0. The room's name is the client's Room.</summary>
    public readonly uint Room;
    /// <summary>The server is playing a recording.</summary>
    public readonly bool IsReplay;
    public readonly double ViewRadius, PositionTolerance, YawTolerance;
    public readonly Level Level;
    public readonly ControlInfo[] Controls;
    public readonly KindInfo[] Kinds;
    public readonly MessageInfo[] Messages;
    public readonly IReadOnlyDictionary<string, Table> Tables;

    internal unsafe Game(IntPtr session, Native.Game* game, Texts texts) {
      Name = texts.Name(game->Name);
      TickRate = game->TickRate;
      SendInterval = game->SendInterval;
      HeartbeatInterval = game->HeartbeatInterval;
      Player = game->Player;
      Room = game->Room;
      IsReplay = game->IsReplay != 0;
      ViewRadius = game->ViewRadius;
      PositionTolerance = game->PositionTolerance;
      YawTolerance = game->YawTolerance;
      Level = new Level(game->Level);
      Controls = new ControlInfo[(int)game->ControlCount];
      for (int i = 0; i < Controls.Length; ++i) {
        Native.Control* control = game->Controls[i];
        Controls[i] = new ControlInfo { Name = texts.Name(control->Name), Type = control->Type };
      }
      Kinds = new KindInfo[(int)game->KindCount];
      for (int i = 0; i < Kinds.Length; ++i) {
        Native.Kind* kind = game->Kinds[i];
        Kinds[i] = new KindInfo {
          Name = texts.Name(kind->Name), Model = Texts.Decode(kind->Model),
          Sheet = Texts.Decode(kind->Sheet), Clips = texts.Names(kind->Clips, kind->ClipCount),
        };
      }
      Messages = new MessageInfo[(int)game->MessageCount];
      for (int i = 0; i < Messages.Length; ++i) {
        Native.Message* message = game->Messages[i];
        Messages[i] = new MessageInfo {
          Name = texts.Name(message->Name),
          Fields = FieldInfo.Read(message->Fields, message->FieldCount, texts),
        };
      }
      var tables = new Dictionary<string, Table>();
      for (int i = 0; i < (int)game->TableCount; ++i) {
        tables[texts.Name(game->Tables[i]->Name)] = new Table(session, game->Tables[i], texts);
      }
      Tables = tables;
    }

    /// <summary>The row's visible columns. Null if there is no such row, as for the key "none".
    /// </summary>
    public Values FindRow(string table, string key) =>
        key != null && Tables.TryGetValue(table, out Table found) &&
        found.Rows.TryGetValue(key, out Values row) ? row : null;
  }
}
