// The JSON of the HTTP routes, since .NET Standard 2.0 has none. A value is a Values for an object,
// a List<object>, a double, a bool, a string or null.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Statecast {
  sealed class Json {
    /// <summary>A stack overflow cannot be caught.</summary>
    const int DeepestNesting = 16;

    static readonly Regex Token = new Regex(
        @"\G\s*([][{}:,]|true|false|null|-?[0-9][0-9.eE+-]*|""(?>[^""\\]+|\\.)*"")");

    Match next;

    Json(string text) {
      next = Token.Match(text);
    }

    /// <summary>Empty if the text is not an object.</summary>
    public static Values ReadObject(string text) {
      try {
        return new Json(text).Read(0) as Values ?? new Values();
      } catch (Exception error) when (
          error is FormatException || error is OverflowException || error is ArgumentException) {
        return new Values();
      }
    }

    /// <summary>The default if there is no such field, or it has another type.</summary>
    public static T Field<T>(Values json, string name) {
      object value = null;
      json?.TryGetValue(name, out value);
      if (value is T) return (T)value;
      return default(T);
    }

    /// <summary>Also takes any other number, and a Vector, which becomes a list.</summary>
    public static string Write(object value) {
      if (value is string text) {
        return '"' + Regex.Replace(text, @"[""\\\p{Cc}]", c => $"\\u{(int)c.Value[0]:x4}") + '"';
      }
      if (value is bool flag) return flag ? "true" : "false";
      if (value is Vector v) return $"[{Write(v.X)},{Write(v.Y)},{Write(v.Z)}]";
      if (value is Values fields) {
        return "{" + string.Join(",", fields.Select(f => $"{Write(f.Key)}:{Write(f.Value)}")) + "}";
      }
      double number = Convert.ToDouble(value);
      bool isFinite = !double.IsNaN(number) && !double.IsInfinity(number);
      return isFinite ? number.ToString("G17", CultureInfo.InvariantCulture) : "null";
    }

    object Read(int depth) {
      if (depth > DeepestNesting) throw new FormatException();
      string token = Take();
      switch (token) {
        case "null": return null;
        case "true": return true;
        case "false": return false;
        case "[":
          var items = new List<object>();
          ReadUntil("]", () => items.Add(Read(depth + 1)));
          return items;
        case "{":
          var fields = new Values();
          ReadUntil("}", () => {
            if (!(Read(depth + 1) is string name) || Take() != ":") throw new FormatException();
            fields[name] = Read(depth + 1);
          });
          return fields;
        default:
          // JSON's escapes are among those of a regular expression.
          if (token[0] == '"') return Regex.Unescape(token.Substring(1, token.Length - 2));
          return double.Parse(token, NumberStyles.Float, CultureInfo.InvariantCulture);
      }
    }

    void ReadUntil(string end, Action readItem) {
      for (bool isFirst = true; next.Groups[1].Value != end; isFirst = false) {
        if (!isFirst && Take() != ",") throw new FormatException();
        readItem();
      }
      Take();
    }

    string Take() {
      if (!next.Success) throw new FormatException();
      string token = next.Groups[1].Value;
      next = next.NextMatch();
      return token;
    }
  }
}
