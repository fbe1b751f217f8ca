// The named values that join parameters, messages and events carry.
using System;
using System.Collections.Generic;

namespace Statecast {
  /// <summary>Each is a number, a bool, a string or a Vector. A number also gives an int or an
  /// entity, and a string the choice of an enum or the key of a row. Numbers from the server are
  /// doubles. It may also send a record as Values, a list as an object[], and a map as a
  /// Dictionary of objects.</summary>
  public sealed class Values : Dictionary<string, object> {
    /// <summary>The caller destroys the result.</summary>
    internal IntPtr ToNative() {
      IntPtr values = Native.statecast_values_create();
      try {
        foreach (var pair in this) {
          if (Set(values, pair.Key, pair.Value) == 0) throw new OutOfMemoryException();
        }
        return values;
      } catch {
        Native.statecast_values_destroy(values);
        throw;
      }
    }

    internal static bool IsNumber(object value) =>
        value != null && value.GetType().IsPrimitive && !(value is char || value is bool);

    static byte Set(IntPtr values, string key, object value) {
      byte[] name = Texts.Encode(key);
      if (value is string text) {
        return Native.statecast_values_set_text(values, name, Texts.Encode(text));
      }
      if (value is bool flag) {
        return Native.statecast_values_set_bool(values, name, Convert.ToByte(flag));
      }
      if (value is Vector v) return Native.statecast_values_set_vector(values, name, v.X, v.Y, v.Z);
      if (IsNumber(value)) {
        return Native.statecast_values_set_number(values, name, Convert.ToDouble(value));
      }
      throw new ArgumentException($"\"{key}\" must be a number, a bool, a string or a Vector");
    }

    /// <summary>Pass no names unless the fields have statecast_names.</summary>
    internal static unsafe Values From(Native.Value** fields, int count, Texts names) {
      var values = new Values();
      for (int i = 0; i < count; ++i) {
        byte* name = fields[i]->Name;
        values[names != null ? names.Name(name) : Texts.Decode(name)] = Box(fields[i], names);
      }
      return values;
    }

    internal static unsafe object Box(Native.Value* value, Texts names) {
      int count = (int)value->ItemCount;
      switch (value->Type) {
        case VariableType.Bool: return value->Integer != 0;
        case VariableType.Text: return Texts.Decode(value->Text);
        case VariableType.Vector: return value->Vector;
        case VariableType.Record: return From(value->Items, count, names);
        case VariableType.List:
          var list = new object[count];
          for (int i = 0; i < count; ++i) list[i] = Box(value->Items[i], names);
          return list;
        case VariableType.Map:
          var map = new Dictionary<object, object>(count);
          for (int i = 0; i < count; ++i) {
            map[Box(value->Keys[i], names)] = Box(value->Items[i], names);
          }
          return map;
        default: return value->Number;
      }
    }
  }
}
