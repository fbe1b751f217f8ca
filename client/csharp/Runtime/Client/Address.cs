// The URLs of a server.
using System;

namespace Statecast {
  static class Address {
    /// <summary>As an http or https URL; null if it cannot be one.</summary>
    public static Uri Parse(string url) {
      if (url == null) return null;
      if (url.StartsWith("ws", StringComparison.OrdinalIgnoreCase)) url = "http" + url.Substring(2);
      bool isUrl = Uri.TryCreate(url, UriKind.Absolute, out Uri server);
      return isUrl && (server.Scheme == "http" || server.Scheme == "https") ? server : null;
    }

    public static Uri OfJoin(Uri server) => new Uri(server, "join");

    public static Uri OfWebSocket(Uri server) =>
        new Uri("ws" + server.GetLeftPart(UriPartial.Query).Substring("http".Length));
  }
}
