// A TCP relay to a test's server, which the test can cut and mend.
using System;
using System.Collections.Generic;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast.Tests {
  sealed class Cable : IDisposable {
    readonly TcpListener listener = new TcpListener(IPAddress.Loopback, 0);
    readonly List<TcpClient> ends = new List<TcpClient>();
    bool isCut;
    CancellationTokenSource answers = new CancellationTokenSource();

    public Cable(Server server) {
      listener.Start();
      Task.Run(() => Accept(server));
    }

    public Uri Url => new Uri($"ws://{listener.LocalEndpoint}");

    public void Cut() {
      lock (ends) {
        isCut = true;
        ends.ForEach(end => end.Close());
        ends.Clear();
      }
    }

    /// <summary>The open connections go on carrying to the server, but not from it.</summary>
    public void Mute() {
      lock (ends) {
        answers.Cancel();
        answers = new CancellationTokenSource();
      }
    }

    public void Mend() {
      lock (ends) isCut = false;
    }

    public void Dispose() {
      listener.Stop();
      Cut();
    }

    async Task Accept(Server server) {
      for (;;) {
        TcpClient near = await listener.AcceptTcpClientAsync();
        lock (ends) {
          if (isCut) {
            near.Close();
            continue;
          }
          var far = new TcpClient("127.0.0.1", server.Url.Port);
          ends.AddRange(new[] { near, far });
          Carry(near, far, CancellationToken.None);
          Carry(far, near, answers.Token);
        }
      }
    }

    static void Carry(TcpClient from, TcpClient to, CancellationToken mute) {
      to.NoDelay = true;
      Copy(from.GetStream(), to.GetStream(), mute).ContinueWith(done => to.Close());
    }

    static async Task Copy(NetworkStream from, NetworkStream to, CancellationToken mute) {
      var bytes = new byte[16 << 10];
      for (int size; (size = await from.ReadAsync(bytes, 0, bytes.Length)) > 0;) {
        if (!mute.IsCancellationRequested) await to.WriteAsync(bytes, 0, size);
      }
    }
  }
}
