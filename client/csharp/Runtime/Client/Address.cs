// The URLs of a server.
using System;

namespace Statecast {
  static class Address {
    public const string Rule = "the URL must start with http://, https://, ws:// or wss://";

    /// <summary>As an http or https URL; null if it cannot be one.</summary>
    public static Uri Parse(string url) {
      if (url == null) return null;
      if (url.StartsWith("ws", StringComparison.OrdinalIgnoreCase)) url = "http" + url.Substring(2);
      bool isUrl = Uri.TryCreate(url, UriKind.Absolute, out Uri server);
      return isUrl && (server.Scheme == "http" || server.Scheme == "https") ? server : null;
    }

    /// <summary>Of a node that a server has named. Null if it is no URL, or if going there would
    /// put in the clear a token or a resume key that has so far been encrypted.</summary>
    public static Uri Referral(Uri server, string url) {
      Uri node = Parse(url);
      return server.Scheme == "https" && node?.Scheme != "https" ? null : node;
    }

    public static Uri OfJoin(Uri server) => new Uri(server, "join");

    public static Uri OfWebSocket(Uri server) =>
        new Uri("ws" + server.GetLeftPart(UriPartial.Query).Substring("http".Length));
  }
}
