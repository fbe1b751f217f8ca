// One WebSocket. It runs on the thread pool, and meets the game's thread in queues.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Statecast {
  sealed class Connection {
    /// <summary>The most that may wait for an update; also the server's largest message.</summary>
    const long WaitingBytes = 64 << 20;
    const int CloseMilliseconds = 250;

    public struct Arrival {
      public byte[] Bytes;
      public double Time;
    }

    readonly ConcurrentQueue<Arrival> inbox = new ConcurrentQueue<Arrival>();
    readonly ConcurrentQueue<byte[]> outbox = new ConcurrentQueue<byte[]>();
    readonly SemaphoreSlim hasWork = new SemaphoreSlim(0);
    readonly CancellationTokenSource abort = new CancellationTokenSource();
    readonly Stopwatch clock;
    readonly Task life;
    long inboxBytes;
    volatile bool isOpen;
    volatile Closure failure;

    public Connection(string url, Stopwatch clock) {
      this.clock = clock;
      // On the pool, no await comes back to Unity's thread, which Close blocks.
      life = Task.Run(() => Live(url));
    }

    public bool IsOpen => isOpen;
    /// <summary>Null until it has ended. Nothing arrives after that.</summary>
    public Closure Failure => failure;

    public bool TryReceive(out Arrival arrival) {
      if (!inbox.TryDequeue(out arrival)) return false;
      Interlocked.Add(ref inboxBytes, -arrival.Bytes.Length);
      return true;
    }

    /// <summary>It may be called before the socket is open.</summary>
    public void Send(byte[] message) {
      outbox.Enqueue(message);
      hasWork.Release();
    }

    /// <summary>Sends what is queued and a close frame, and waits briefly for the answer.</summary>
    public void Close() {
      hasWork.Release();
      life.Wait(CloseMilliseconds);
    }

    /// <summary>Sends no close frame, so the server keeps the player for a resume.</summary>
    public void Abort() => Task.Run(() => abort.Cancel());

    async Task Live(string url) {
      try {
        using (WebSocket socket = await WebSocketOpener.Open(new Uri(url), abort.Token)) {
          isOpen = true;
          Task<Closure> reading = Read(socket);
          await Task.WhenAll(Write(socket), reading);
          failure = reading.Result;
        }
      } catch (Exception error) {
        string cause = error.GetBaseException().Message;
        failure = isOpen ? new Closure(Reason.ConnectionLost, "the connection was lost: " + cause)
                         : Closure.Unreachable(url, cause);
      }
    }

    async Task<Closure> Read(WebSocket socket) {
      var chunk = new ArraySegment<byte>(new byte[16 << 10]);
      var message = new MemoryStream();
      try {
        for (;;) {
          WebSocketReceiveResult part = await socket.ReceiveAsync(chunk, abort.Token);
          if (part.MessageType == WebSocketMessageType.Close) {
            return new Closure(Reason.ConnectionLost, "the server closed the connection");
          }
          if (Interlocked.Add(ref inboxBytes, part.Count) > WaitingBytes) {
            return new Closure(Reason.TooSlow, "too much is waiting for an update");
          }
          message.Write(chunk.Array, 0, part.Count);
          if (!part.EndOfMessage) continue;
          double now = clock.Elapsed.TotalSeconds;
          inbox.Enqueue(new Arrival { Bytes = message.ToArray(), Time = now });
          message.SetLength(0);
        }
      } finally {
        abort.Cancel();
      }
    }

    /// <summary>Never fails: the reader says why a connection ends, once it has read any goodbye.
    /// </summary>
    async Task Write(WebSocket socket) {
      try {
        for (;;) {
          await hasWork.WaitAsync(abort.Token);
          if (!outbox.TryDequeue(out byte[] message)) break;  // Only Close signals with none.
          await socket.SendAsync(
              new ArraySegment<byte>(message), WebSocketMessageType.Binary, true, abort.Token);
        }
        await socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", abort.Token);
      } catch (Exception) {
        // A socket that cannot be written soon cannot be read, or falls silent.
      }
    }
  }
}
