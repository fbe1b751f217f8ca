// Strings to and from the library's UTF-8, without allocating for those that recur.
using System;
using System.Collections.Generic;
using System.Text;

namespace Statecast {
  sealed unsafe class Texts {
    readonly Dictionary<long, string> names = new Dictionary<long, string>();
    byte[] buffer = new byte[256];

    public static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text + "\0");

    public static string Decode(byte* text) {
      int length = 0;
      while (text[length] != 0) ++length;
      return length == 0 ? "" : Encoding.UTF8.GetString(text, length);
    }

    /// <summary>Encodes into a buffer that the next call overwrites.</summary>
    public byte[] Lend(string text) {
      if (text == null) throw new ArgumentNullException(nameof(text));
      int most = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
      if (buffer.Length < most) buffer = new byte[most];
      buffer[Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
      return buffer;
    }

    /// <summary>Decodes a statecast_name, only once. Its address stands for it through every
    /// reload.</summary>
    public string Name(byte* name) {
      if (!names.TryGetValue((long)name, out string text)) names[(long)name] = text = Decode(name);
      return text;
    }

    public string[] Names(byte** list, UIntPtr count) {
      var texts = new string[(int)count];
      for (int i = 0; i < texts.Length; ++i) texts[i] = Name(list[i]);
      return texts;
    }
  }
}
