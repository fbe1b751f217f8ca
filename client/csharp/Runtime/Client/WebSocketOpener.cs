// Opens a WebSocket with Nagle's algorithm off. Mono's ClientWebSocket leaves it on, and hides its
// socket, so each input would wait for the server to acknowledge the one before.
using System;
using System.IO;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  static class WebSocketOpener {
    const int HeaderBytes = 16 << 10;
    /// <summary>From RFC 6455.</summary>
    const string KeySuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

    /// <summary>Cancelling closes the socket, then or at any later time.</summary>
    public static async Task<WebSocket> Open(Uri url, CancellationToken cancel) {
      Stream stream = new NetworkStream(await Connect(url, cancel), ownsSocket: true);
      if (url.Scheme == "wss") {
        var secure = new SslStream(stream);
        await secure.AuthenticateAsClientAsync(url.IdnHost);
        stream = secure;
      }
      await Upgrade(stream, url);
      return WebSocket.CreateFromStream(stream, false, null, Timeout.InfiniteTimeSpan);
    }

    static async Task<Socket> Connect(Uri url, CancellationToken cancel) {
      var failure = new SocketException((int)SocketError.HostNotFound);
      foreach (IPAddress address in await Dns.GetHostAddressesAsync(url.IdnHost)) {
        try {
          var socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
          cancel.Register(socket.Dispose);
          socket.NoDelay = true;
          await socket.ConnectAsync(address, url.Port);
          return socket;
        } catch (SocketException error) {
          failure = error;
        }
      }
      throw failure;
    }

    static async Task Upgrade(Stream stream, Uri url) {
      string key = Convert.ToBase64String(Guid.NewGuid().ToByteArray());
      string host = url.HostNameType == UriHostNameType.Dns ? url.IdnHost : url.Host;
      if (!url.IsDefaultPort) host += ":" + url.Port;
      byte[] request = Encoding.ASCII.GetBytes(
          $"GET {url.PathAndQuery} HTTP/1.1\r\nHost: {host}\r\n" +
          "Connection: Upgrade\r\nUpgrade: websocket\r\n" +
          $"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n");
      await stream.WriteAsync(request, 0, request.Length);

      string header = await ReadHeader(stream);
      Match accept = Regex.Match(header, @"\n(?i:Sec-WebSocket-Accept):\s*(\S+)");
      if (!Regex.IsMatch(header, @"^HTTP/1\.1 101\b") || accept.Groups[1].Value != Accept(key)) {
        throw new IOException("it did not accept a WebSocket");
      }
    }

    /// <summary>Byte by byte, since what follows the header belongs to the WebSocket.</summary>
    static async Task<string> ReadHeader(Stream stream) {
      var bytes = new byte[HeaderBytes];
      for (int size = 0; size < bytes.Length && await stream.ReadAsync(bytes, size, 1) == 1;) {
        if (++size >= 4 && Encoding.ASCII.GetString(bytes, size - 4, 4) == "\r\n\r\n") {
          return Encoding.ASCII.GetString(bytes, 0, size);
        }
      }
      throw new IOException("its answer has no complete HTTP header");
    }

    static string Accept(string key) {
      using (SHA1 sha1 = SHA1.Create()) {
        return Convert.ToBase64String(sha1.ComputeHash(Encoding.ASCII.GetBytes(key + KeySuffix)));
      }
    }
  }
}
