// A node of a cluster that answers HTTP as a test tells it to, and relays WebSockets to a server.
using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;

namespace Statecast.Tests {
  sealed class MockNode : IDisposable {
    public readonly Cable Cable;
    /// <summary>From a request's body to the answer's. One with a reason is a refusal. Both have '
    /// in place of ".</summary>
    public volatile Func<string, string> Answer;

    readonly Server server;

    public MockNode(Server server) {
      this.server = server;
      Cable = new Cable(server, Intercept);
    }

    public string Url => $"http://{Cable.Url.Authority}";

    /// <summary>The real server's answer to the request, but with these nodes.</summary>
    public string Grant(string request, params MockNode[] nodes) {
      using (var web = new WebClient { Proxy = null }) {
        string answer = web.UploadString(new Uri(server.Url, "join"), request.Replace('\'', '"'));
        string urls = string.Join(",", Array.ConvertAll(nodes, node => $"'{node.Url}'"));
        return Regex.Replace(answer, @"""nodes"":\s*\[\s*\]", $"'nodes':[{urls}]");
      }
    }

    public void Dispose() => Cable.Dispose();

    bool Intercept(TcpClient caller) {
      var start = new byte[6];
      caller.Client.Receive(start, SocketFlags.Peek);
      if (Encoding.ASCII.GetString(start) == "GET / ") return false;
      using (caller) {
        var reader = new StreamReader(caller.GetStream());
        var body = new char[0];
        for (string line; (line = reader.ReadLine()) != "";) {
          if (line.StartsWith("Content-Length:")) body = new char[int.Parse(line.Split(':')[1])];
        }
        reader.ReadBlock(body, 0, body.Length);
        string answer = Answer(new string(body).Replace('"', '\'')).Replace('\'', '"');
        string status = answer.Contains("\"reason\"") ? "503 Unavailable" : "200 OK";
        caller.Client.Send(Encoding.UTF8.GetBytes($"HTTP/1.0 {status}\r\n\r\n{answer}"));
      }
      return true;
    }
  }
}
