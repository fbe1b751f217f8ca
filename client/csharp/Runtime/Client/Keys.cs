// The names of controls and variables, with their types. `statecast types` prints a game's keys.
using System;

namespace Statecast {
  public abstract class Key {
    public readonly string Name;

    protected Key(string name) {
      Name = name;
    }
  }

  public sealed class ButtonKey : Key {
    public ButtonKey(string name) : base(name) {}
  }

  public sealed class AxisKey : Key {
    public AxisKey(string name) : base(name) {}
  }

  public sealed class StickKey : Key {
    public StickKey(string name) : base(name) {}
  }

  public sealed class AngleKey : Key {
    public AngleKey(string name) : base(name) {}
  }

  public sealed class PointKey : Key {
    public PointKey(string name) : base(name) {}
  }

  public sealed class EntityKey : Key {
    public EntityKey(string name) : base(name) {}
  }

  /// <summary>Of a variable that holds text.</summary>
  public sealed class TextKey : Key {
    public TextKey(string name) : base(name) {}
  }

  /// <summary>Of a variable that holds a row, a record, a list or a map.</summary>
  public sealed class DataKey<T> : Key where T : class {
    internal readonly Func<Sample, string, T> Read;

    public DataKey(string name, Func<Sample, string, T> read) : base(name) {
      Read = read;
    }
  }

  /// <summary>Of any other variable.</summary>
  public sealed class VariableKey<T> : Key where T : struct {
    internal readonly Func<Sample, string, T?> Read;

    public VariableKey(string name, Func<Sample, string, T?> read) : base(name) {
      Read = read;
    }
  }
}
