// A node that gives the same answer to every HTTP request.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

namespace Statecast.Tests {
  sealed class MockNode : IDisposable {
    readonly TcpListener listener = new TcpListener(IPAddress.Loopback, 0);
    readonly ConcurrentBag<TcpClient> callers = new ConcurrentBag<TcpClient>();

    public readonly Uri Url;
    public volatile bool IgnoresWebSockets;

    /// <summary>The JSON has ' in place of ".</summary>
    public MockNode(string json) {
      listener.Start();
      Url = new Uri($"http://{listener.LocalEndpoint}");
      Task.Run(() => Accept(json.Replace('\'', '"')));
    }

    public void Dispose() {
      listener.Stop();
      foreach (TcpClient caller in callers) caller.Close();
    }

    async Task Accept(string json) {
      for (;;) {
        TcpClient caller = await listener.AcceptTcpClientAsync();
        callers.Add(caller);
        var reader = new StreamReader(caller.GetStream());
        var body = new char[0];
        bool isUpgrade = false;
        for (string line; (line = reader.ReadLine()) != "";) {
          if (line.StartsWith("Content-Length:")) body = new char[int.Parse(line.Split(':')[1])];
          isUpgrade |= line.StartsWith("Upgrade:");
        }
        if (isUpgrade && IgnoresWebSockets) continue;
        reader.ReadBlock(body, 0, body.Length);
        caller.Client.Send(Encoding.UTF8.GetBytes("HTTP/1.0 200 OK\r\n\r\n" + json));
        caller.Close();
      }
    }
  }
}
