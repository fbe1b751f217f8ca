// The bases of the classes that `statecast types` prints for messages, events and parameters.
using System;
using System.Collections.Generic;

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

  /// <summary>Gives the server's records, lists and maps their types. Each gives null for null.
  /// </summary>
  public static class Unbox {
    public static T Record<T>(object record, Func<Values, T> read) where T : class =>
        record is Values values ? read(values) : null;

    public static T[] List<T>(object list, Converter<object, T> read) =>
        list is object[] items ? Array.ConvertAll(items, read) : null;

    /// <summary>Leaves out a key that is a choice which the game has gained since.</summary>
    public static IReadOnlyDictionary<K, V> Map<K, V>(
        object map, Converter<object, K> readKey, Converter<object, V> read) {
      if (!(map is Dictionary<object, object> entries)) return null;
      var typed = new Dictionary<K, V>(entries.Count);
      foreach (var entry in entries) {
        K key = readKey(entry.Key);
        if (key != null) typed[key] = read(entry.Value);
      }
      return typed;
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
