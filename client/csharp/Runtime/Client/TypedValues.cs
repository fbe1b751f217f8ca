// The bases of the classes that `statecast types` prints for messages, events and parameters.
using System;

namespace Statecast {
  /// <summary>Values with a property for each name.</summary>
  public abstract class TypedValues {
    readonly Values values;

    protected TypedValues(Values values = null) {
      this.values = values ?? new Values();
    }

    public static implicit operator Values(TypedValues typed) => typed?.values;

    /// <summary>Zero, false or null if there is no such value. Every number is a double.</summary>
    protected T GetField<T>(string name) =>
        values.TryGetValue(name, out object value) && value is T ? (T)value : default(T);

    /// <summary>Null leaves the field out.</summary>
    protected void SetField(string name, object value) {
      if (value == null) {
        values.Remove(name);
      } else {
        values[name] = Values.IsNumber(value) ? Convert.ToDouble(value) : value;
      }
    }
  }

  public abstract class TypedMessage : TypedValues {
    internal readonly string MessageName;

    protected TypedMessage(string name) {
      MessageName = name;
    }
  }

  /// <summary>Converts between the names of a game's choices and a C# enum, whose members count
  /// from 0 in the same order.</summary>
  public sealed class Choices<T> where T : struct {
    readonly T[] members = (T[])Enum.GetValues(typeof(T));
    readonly string[] names;

    public Choices(string[] names) {
      this.names = names;
    }

    /// <summary>Null if there is no such choice.</summary>
    public T? Find(string name) {
      int index = Array.IndexOf(names, name);
      return index < 0 ? (T?)null : members[index];
    }

    public string NameOf(T? member) => member == null ? null : names[Convert.ToInt32(member.Value)];
  }
}
