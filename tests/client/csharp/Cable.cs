// A TCP relay to a test's server, which the test can cut and mend.
using System;
using System.Collections.Generic;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Statecast.Tests {
  sealed class Cable : IDisposable {
    readonly TcpListener listener = new TcpListener(IPAddress.Loopback, 0);
    readonly List<TcpClient> ends = new List<TcpClient>();
    bool isCut;

    /// <summary>A caller for which `intercept` is true has been dealt with.</summary>
    public Cable(Server server, Predicate<TcpClient> intercept = null) {
      listener.Start();
      Task.Run(() => Accept(server, intercept));
    }

    public Uri Url => new Uri($"ws://{listener.LocalEndpoint}");

    public void Cut() {
      lock (ends) {
        isCut = true;
        ends.ForEach(end => end.Close());
        ends.Clear();
      }
    }

    public void Mend() {
      lock (ends) isCut = false;
    }

    public void Dispose() {
      listener.Stop();
      Cut();
    }

    async Task Accept(Server server, Predicate<TcpClient> intercept) {
      for (;;) {
        TcpClient near = await listener.AcceptTcpClientAsync();
        if (intercept != null && intercept(near)) continue;
        lock (ends) {
          if (isCut) {
            near.Close();
            continue;
          }
          var far = new TcpClient("127.0.0.1", server.Url.Port);
          ends.AddRange(new[] { near, far });
          Carry(near, far);
          Carry(far, near);
        }
      }
    }

    static void Carry(TcpClient from, TcpClient to) {
      to.NoDelay = true;
      from.GetStream().CopyToAsync(to.GetStream()).ContinueWith(done => to.Close());
    }
  }
}
